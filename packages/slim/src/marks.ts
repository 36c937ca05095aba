import { ancestorsOf, isMarkdown, type Passage, readInstructions } from '@memfleet/markdown';
import type { Raw } from './blocks.ts';
import type { InstructionSource } from './sources.ts';

/** Marks the pointers that slim writes, however their ends are reworded. */
export const POINTER_WORDS = /`[^`\n]+`(?: \([^()\n]*\):| \(|:)\s*read\s+it\s+when/;
/** What slim leaves below a copied rule, or below a heading whose text has moved. */
const LEFT_NOTE = /^_(?:Excerpt from |Moved to \[)`/;

/** The passages that must not move. A hook does not follow imports, and `distill` finds a persona by its pointer. */
export function pinnedIn({ path, text, imports }: InstructionSource, all: Passage[], raw: Raw): Set<Passage> {
  if (!isMarkdown(path)) return new Set();
  const starts = [...imports, ...readInstructions(text).pointers].map(({ start }) => start);
  const marked = new Set(
    all.filter((_, index) => index > 0 && /^<!--\s*memfleet:keep/.test(raw(all[index - 1] as Passage))),
  );
  const isOuterTag = ({ start, end }: Passage) =>
    (start === all[0]?.start || end === all.at(-1)?.end) && /^<\/?[\w-]+>$/.test(text.slice(start, end));
  return new Set(
    all.filter(
      (passage) =>
        isOuterTag(passage) ||
        starts.some((start) => start >= passage.start && start < passage.end) ||
        POINTER_WORDS.test(raw(passage)) ||
        LEFT_NOTE.test(raw(passage)) ||
        /^ {0,3}\[[^\]\n]+\]:/.test(raw(passage)) ||
        (passage.kind !== 'comment' && [passage, ...ancestorsOf(passage)].some((one) => marked.has(one))),
    ),
  );
}

/** The passages between two comments such as `<!-- x:start -->` and `<!-- x:end -->`. */
export function generatedIn(all: Passage[], raw: Raw): Set<Passage> {
  const inside = new Set<Passage>();
  const open: number[] = [];
  for (const [index, passage] of all.entries()) {
    const marker = passage.kind === 'comment' ? raw(passage) : '';
    const start = /(?<![a-z])(?:end|stop)(?![a-z])|^<!--\s*\//i.test(marker) ? open.pop() : undefined;
    if (start !== undefined) for (const one of all.slice(start, index)) inside.add(one);
    if (/(?<![a-z])(?:start|begin)(?![a-z])/i.test(marker)) open.push(index);
  }
  return inside;
}
