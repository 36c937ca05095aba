import { groupBy, sumOf } from '@memfleet/files';
import { ancestorsOf, isMarkdown, outline, type Passage, parsing } from '@memfleet/markdown';
import { attachToLeadIns, type Raw, wholeBlocksIn } from './blocks.ts';
import { generatedIn, pinnedIn } from './marks.ts';
import { openerOf, titleOf } from './openers.ts';
import type { SectionPlace } from './places.ts';
import { rulesInFence, rulesInProse, ruleTest } from './rules.ts';
import type { InstructionSource } from './sources.ts';

/** A heading with the text up to the next one, or with all its subsections if those are steps. */
export interface Section {
  /** Its file and headings, as in `CLAUDE.md#Architecture > Storage`. */
  id: string;
  source: InstructionSource;
  /** Outermost first, less the file's title. */
  headings: Passage[];
  passages: Passage[];
  /** Where it is now. */
  from: SectionPlace;
  /** Hard rules, imports and pointers, which stay behind when it moves. */
  staying: Set<Passage>;
  /** What moves. */
  going: Passage[];
  /** The hard rules inside blocks that move whole, as the text that stays behind in their place. */
  copies: Map<Passage, string>;
  chars: number;
  /** What subagents are spared if it moves. */
  savedChars: number;
  /** Another tool writes it between markers. */
  isGenerated: boolean;
}

export interface Divided {
  all: Passage[];
  title: Passage | undefined;
  sections: Section[];
}

export const isSignpost = ({ source, passages }: Section): boolean =>
  passages.some(({ start }) => source.text.startsWith('_Moved to [`', start));

/** How finely text is separated from the hard rules around it. */
export interface Grain {
  /** A block with no more than this beside its rules stays whole. */
  blockChars: number;
  /** Less than this is not worth moving out of a section that has rules. */
  crumbChars: number;
  /** A longer paragraph or item counts as a block, from which the sentences with rules are copied. */
  proseChars: number;
}

export const COARSE: Grain = { blockChars: 300, crumbChars: 120, proseChars: Number.POSITIVE_INFINITY };
/** For where the budget cannot be met otherwise. */
export const FINE: Grain = { blockChars: 60, crumbChars: 30, proseChars: 500 };

const charsOf = (passages: Iterable<Passage>) =>
  sumOf(passages, ({ start, end, kind }) => (kind === 'comment' ? 0 : end - start + 1));

/** Divides a file into sections. `isInherited` is true for a rule that subagents already get from another file. */
export function divide(
  source: InstructionSource,
  grain: Grain,
  isInherited: (text: string) => boolean,
): Divided {
  const { path, text, placed } = source;
  const whole: Passage = {
    kind: 'other',
    start: 0,
    end: text.trimEnd().length,
    text: '',
    links: [],
    parent: undefined,
  };
  const all = isMarkdown(path) ? parsing(path, () => outline(text)) : [whole];
  const raw: Raw = ({ start, end }) => text.slice(start, end);
  attachToLeadIns(all, raw);
  const title = titleOf(all);

  const isRule = ruleTest(raw, title);
  const needsCopy = (rule: string) => !placed || source.isShared || !isInherited(rule);
  const pinned = pinnedIn(source, all, raw);
  const generated = generatedIn(all, raw);
  const taken = new Map<string, number>();

  const sections = [...groupBy(all, openerOf(all, raw))].map(([opener, passages]): Section => {
    const headings = opener ? [...ancestorsOf(opener), opener].filter((heading) => heading !== title) : [];
    const name = `${source.name}#${headings.map((heading) => heading.text.trim()).join(' > ') || '(opening)'}`;
    taken.set(name, (taken.get(name) ?? 0) + 1);
    const id = taken.get(name) === 1 ? name : `${name} (${taken.get(name)})`;

    const body = passages.filter(
      (passage) => passage !== opener && !['comment', 'divider'].includes(passage.kind),
    );
    const rules = new Map<Passage, string>();
    for (const passage of isMarkdown(path) ? passages : []) {
      const rule = isRule(passage) ? raw(passage) : passage.kind === 'code' && rulesInFence(raw(passage));
      if (rule && needsCopy(rule)) rules.set(passage, rule);
    }
    const staying = new Set(passages.filter((passage) => pinned.has(passage) || rules.has(passage)));
    const copies = new Map<Passage, string>();
    const hasSteps = body.some(({ kind }) => kind === 'heading');
    const blocks = hasSteps ? [body] : wholeBlocksIn(body, raw);
    const inBlocks = new Set(blocks.flat());
    for (const passage of body) {
      const isLong = raw(passage).length > grain.proseChars && ['paragraph', 'item'].includes(passage.kind);
      if (
        !isLong ||
        !rules.has(passage) ||
        inBlocks.has(passage) ||
        isRule({ ...passage, end: passage.start })
      )
        continue;
      rules.set(passage, rulesInProse(raw(passage)));
      blocks.push([passage]);
    }
    for (const block of blocks) {
      const ruleChars = sumOf(block, (passage) => rules.get(passage)?.length ?? 0);
      const staysWhole =
        block.some((passage) => pinned.has(passage)) ||
        (ruleChars > 0 && charsOf(block) - ruleChars <= Math.max(grain.blockChars, ruleChars / 2));
      for (const passage of block) {
        const rule = rules.get(passage);
        if (staysWhole) staying.add(passage);
        else if (rule && staying.delete(passage)) copies.set(passage, rule);
      }
    }

    const frames = new Set([...staying, ...copies.keys()].flatMap(ancestorsOf));
    // A lead-in goes where its list does. One with nothing left to lead in stays.
    const leadIns = new Set(body.map(({ parent }) => parent));
    const free = body.filter(
      (passage) => !staying.has(passage) && !(passage.kind === 'paragraph' && leadIns.has(passage)),
    );
    const leavesSomething = staying.size + copies.size > 0;
    const savedChars =
      charsOf(leavesSomething ? free.filter((passage) => !frames.has(passage)) : passages) -
      sumOf(copies.values(), ({ length }) => length);
    const isCrumb = leavesSomething && savedChars < grain.crumbChars;
    const isCopiedWhole = placed?.copied?.includes(id);
    return {
      id,
      source,
      headings,
      passages,
      from: isCopiedWhole ? 'keep' : (placed?.place ?? 'keep'),
      staying: isCrumb ? new Set([...staying, ...body]) : staying,
      going: isCrumb ? [] : body.length > 0 || leavesSomething ? free : emptyHeading(opener, all),
      copies: isCrumb ? new Map() : copies,
      chars: charsOf(passages),
      savedChars: isCrumb || body.length === 0 ? 0 : savedChars,
      isGenerated: generated.has(body[0] as Passage),
    };
  });
  return { all, title, sections };
}

/** A heading with subsections goes wherever they do. One with nothing at all below it is its own text. */
const emptyHeading = (opener: Passage | undefined, all: Passage[]): Passage[] =>
  opener && !all.some(({ parent, kind }) => parent === opener && kind === 'heading') ? [opener] : [];
