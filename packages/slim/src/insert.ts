import { groupBy, lineEndingOf, withLineEnding } from '@memfleet/files';
import { ancestorsOf, applyEdits, outline, type Passage } from '@memfleet/markdown';
import { joined, withFrames } from './compose.ts';
import { POINTERS_HEADING } from './pointers.ts';
import type { Divided } from './sections.ts';
import type { InstructionSource } from './sources.ts';

const headingsOf = (passage: Passage) =>
  [...ancestorsOf(passage), passage].filter(({ kind }) => kind === 'heading');
const keyOf = (headings: Passage[]) => headings.map(({ depth, text }) => `${depth} ${text}`).join('\n');

/**
 * Adds passages to a text, each under its headings. Those that the text has already are not repeated, nor is a section
 * that is there word for word, as after another tool has written it again.
 */
export function withPassages(
  text: string,
  source: InstructionSource,
  divided: Divided,
  passages: Passage[],
  wordingOf: (passage: Passage) => string,
): string {
  const all = outline(text);
  // The list of pointers stays last.
  const lastHeading = all.findLast(({ kind }) => kind === 'heading');
  const hasPointers = lastHeading && text.startsWith(POINTERS_HEADING, lastHeading.start);
  const existing = hasPointers ? all.slice(0, all.indexOf(lastHeading)) : all;
  const end = (hasPointers && existing.at(-1)?.end) || text.trimEnd().length;
  const [ownEnds, treeEnds] = [new Map<string, number>(), new Map<string, number>()];
  const present = new Set<string>();
  const closed = new Set<string>();
  for (const passage of existing.filter(({ kind }) => kind !== 'divider' && kind !== 'comment')) {
    const headings = headingsOf(passage);
    const key = keyOf(headings);
    if (passage.kind === 'heading' && ownEnds.has(key)) closed.add(key);
    if (!closed.has(key)) ownEnds.set(key, passage.end);
    for (const [index] of headings.entries()) treeEnds.set(keyOf(headings.slice(0, index + 1)), passage.end);
    present.add(`${key}\n${text.slice(passage.start, passage.end)}`);
  }

  const isPresent = (passage: Passage) => present.has(`${keyOf(headingsOf(passage))}\n${wordingOf(passage)}`);
  const isLoose = ({ kind }: Passage) => kind === 'paragraph' || kind === 'code' || kind === 'other';
  const isBullet = (passage: Passage) => passage.kind === 'item' && !/^\s*\d/.test(wordingOf(passage));
  const fresh = [...groupBy(passages, (passage) => headingsOf(passage).at(-1)).values()].flatMap((own) =>
    own.every(isPresent)
      ? []
      : own.filter((passage) => !(isPresent(passage) && (isLoose(passage) || isBullet(passage)))),
  );
  const anchorOf = (passage: Passage) => {
    const headings = headingsOf(passage);
    const known = headings.filter((_, index) => treeEnds.has(keyOf(headings.slice(0, index + 1))));
    const ends = known.length === headings.length ? ownEnds : treeEnds;
    return (known.length > 0 || headings.length === 0 ? ends.get(keyOf(known)) : undefined) ?? end;
  };

  const ending = lineEndingOf(text || source.text);
  const edits = [...groupBy(fresh, anchorOf)].map(([at, own]) => {
    const chosen = [...withFrames(own)].filter(
      (one) => one.kind !== 'heading' || !treeEnds.has(keyOf(headingsOf(one))),
    );
    const added = withLineEnding(joined(source, divided, new Set(chosen), wordingOf), ending);
    return { start: at, end: at, text: (at > 0 ? ending + ending : '') + added };
  });
  const result = applyEdits(text, edits);
  return edits.length === 0 || result.endsWith('\n') ? result : result + ending;
}
