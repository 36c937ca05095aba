import { excerpt, lineEndingOf, memoizeWeakly, unique, withLineEnding } from '@memfleet/base/files';
import { ancestorsOf, bodyStart, joinPassages, type Passage } from '@memfleet/base/markdown';
import { announcementsIn } from './leads.ts';
import { pathTarget } from './links.ts';
import type { TopicNote } from './notes.ts';
import type { Entry, Memory, Store } from './read.ts';

/** The headings that open an index and say nothing of any one entry: its title, and lines such as `# Alias: x`. */
export const headOf = ({ passages }: Pick<Store, 'passages'>): Passage[] => headIn(passages);

const headIn = memoizeWeakly((passages: Passage[]) => {
  const end = passages.findIndex(({ depth }) => depth !== 1);
  const run = end === -1 ? passages : passages.slice(0, end);
  // If the index uses `#` for its sections too, the last heading of the run belongs to the first section.
  return passages.slice(run.length).some(({ depth }) => depth === 1) ? run.slice(0, -1) : run;
});

/** The headings that a passage stands under, outermost first and without the index's head. */
export const headingsOver = (store: Store, passage: Passage): Passage[] =>
  ancestorsOf(passage).filter((above) => above.kind === 'heading' && !headOf(store).includes(above));

/** Its headings, and then its lead-ins. */
export const contextOver = (store: Store, passage: Passage): Passage[] =>
  ancestorsOf(passage).filter((above) => above.depth && !headOf(store).includes(above));

/** All that the entries take their meaning from: their headings, their lead-ins and the statements that announce them. */
export const wordsOver = (store: Store, entries: Entry[]): string[] =>
  unique(
    entries
      .flatMap(({ passage }) =>
        contextOver(store, passage).concat(announcementsIn(store.passages).get(passage) ?? []),
      )
      .map(({ text }) => text),
  );

/** The passages with nothing under them, apart from the index's title. Only these can be moved alone. */
export function leavesOf(store: Pick<Store, 'passages'>): Passage[] {
  const parents = new Set([...headOf(store), ...store.passages.map(({ parent }) => parent)]);
  return store.passages.filter((passage) => !parents.has(passage));
}

/** A memory as a message names it. */
export const labelled = ({ file, entries }: Memory): string =>
  file ?? `"${excerpt(entries[0]?.passage.text ?? '', 50)}"`;

export const linkTo = (title: string, file: string): string =>
  `[${excerpt(title, 80).replace(/[[\]\\]/g, '\\$&')}](${pathTarget(file)})`;

/** An index line for a file that has none of its own. */
export function lineFor(file: string, note: TopicNote | undefined): string {
  return `- ${linkTo(note?.name || file, file)}${note?.description ? ` — ${excerpt(note.description, 120)}` : ''}`;
}

/** The entries as they stand in their store, under their headings. */
export const entriesText = ({ indexText, passages }: Store, entries: Entry[]): string =>
  joinPassages(
    indexText,
    passages,
    entries.flatMap(({ passage }) => [announcementsIn(passages).get(passage) ?? passage, passage]),
  );

/** Adds list items at the top of an index, under its title, where the cap never cuts them. */
export function prepended(index: string, lines: string[]): string {
  if (lines.length === 0) return index;
  // An index that is only a title may have no line end.
  if (/^# .*$/.test(index.slice(bodyStart(index)))) return appended(index, lines.join('\n'));
  const start = bodyStart(index);
  const run = index.slice(start).match(/# .*\r?\n(?:[ \t]*\r?\n)*/gy) ?? [];
  const hasSections = run.length > 1 && index.includes('\n# ', start + run.join('').length);
  const at = start + run.slice(0, hasSections ? -1 : undefined).join('').length;
  const ending = lineEndingOf(index);
  const gap = /^(?:[-*+] |$)/.test(index.slice(at)) ? ending : ending + ending;
  return index.slice(0, at) + lines.join(ending) + gap + index.slice(at);
}

/** Adds to the end of an index, in its own line endings. */
export function appended(index: string, addition: string): string {
  if (addition === '') return index;
  const ending = lineEndingOf(index || addition);
  if (index.trim() === '') return index + addition + ending;

  const [title, ...otherHeadings] = index.match(/^\uFEFF?#+ .*/gm) ?? [];
  const repeatsTitle = title && otherHeadings.length === 0 && addition.split(/\r?\n/)[0] === title.trim();
  const rest = repeatsTitle ? addition.replace(/^.*\s*/, '') : addition;
  const lastLine = index.trimEnd().split('\n').at(-1) ?? '';
  const needed = [lastLine, rest].every((text) => /^[-*+] /.test(text)) ? 1 : 2;
  const present = index.slice(index.trimEnd().length).split('\n').length - 1;
  return index + ending.repeat(Math.max(0, needed - present)) + withLineEnding(rest, ending) + ending;
}

/** The store's index without these entries, and without the headings, lead-ins and table heads that they leave empty. */
export function indexWithout({ indexText, passages }: Store, entries: Pick<Entry, 'passage'>[]): string {
  const [first, last] = [passages[0], passages.at(-1)];
  if (!first || !last || entries.length === 0) return indexText;
  const removed = new Set<Passage>(entries.map(({ passage }) => passage));
  const emptied = new Set([...removed].flatMap(ancestorsOf));
  const isTitle = (passage: Passage) =>
    (passage === first && passage.depth === 1) || headOf({ passages }).includes(passage);
  const kept = passages.filter(
    (passage) => !removed.has(passage) && (!emptied.has(passage) || isTitle(passage)),
  );
  const body = joinPassages(indexText, passages, kept);
  return indexText.slice(0, first.start) + body + (body ? indexText.slice(last.end) : '');
}
