import { join } from 'node:path';
import { excerpt, pathIn, plural, readText, unique } from '@memfleet/base/files';
import { applyEdits } from '@memfleet/base/markdown';
import { INDEX_NAME } from '../../claude-code/index.ts';
import { headingsOver, indexWithout, leavesOf, linkTo } from '../index-text.ts';
import { FOLD_FIELD, noteFrom, noteIn } from '../notes.ts';
import { PIN } from '../pin.ts';
import { type Entry, type Memory, readIndexFile, readStore, type Store, startsWithLink } from '../read.ts';
import { openStore, type Writer } from '../writer.ts';
import { type PassagesFrom, withPassagesAdded } from './add-passages.ts';

// A fold is a file beside the index that holds some of its entries, byte for byte and under their headings.

export const GENERAL_TOPIC = 'Older memories';
/** Version 0.1.0 wrote folds with these names and no frontmatter. */
export const GENERAL_FOLD = /^older-memories-(\d+)\.md$/;

/** How long a fold's description may be. Headings say more than entries' captions, so they get more room. */
const DESCRIPTION_CHARS = { sections: 360, entries: 160 };
const MOST_CAPTIONS = 60;
const OWN_LINE = /^[-*+] \[.*\]\(\S+\) — [\d,]+ (?:older entr|earlier index entr|section)/;

export const hasFoldLine = (index: string): boolean => index.split('\n').some((line) => OWN_LINE.test(line));

export const foldHeader = (name: string): string =>
  `---\nname: ${JSON.stringify(name)}\n${FOLD_FIELD}: ${INDEX_NAME}\n---\n`;

export const holdsFoldedEntries = (file: string, text: string): boolean =>
  file.endsWith('.md') &&
  !file.includes('/') &&
  // Parsing frontmatter is slow, so search for the field's name first.
  (GENERAL_FOLD.test(file) || (text.includes(FOLD_FIELD) && noteFrom(text).isFold));

export const isFold = ({ files, dir }: Pick<Store, 'files' | 'dir'>, file: string | undefined): boolean =>
  Boolean(
    file?.endsWith('.md') &&
      !file.includes('/') &&
      holdsFoldedEntries(file, readText(files, pathIn(dir, file)) ?? ''),
  );

/** Oldest first, as far as their names tell. */
export const readFolds = (store: Store): Store[] =>
  store.memories
    .flatMap(({ file }) => (isFold(store, file) ? (file as string) : []))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((file) => readIndexFile(store, file));

export const nameOfFold = ({ files, dir, indexName }: Store): string =>
  noteIn(files, dir, indexName)?.name ?? `${GENERAL_TOPIC}, part ${GENERAL_FOLD.exec(indexName)?.[1] ?? 1}`;

/** A memory, and the file that has its entries. */
export interface Located {
  store: Store;
  memory: Memory;
}

/** Each memory of a store once, whether it is folded or not. The fold files themselves are left out. */
export function memoriesIn(index: Store, folds = readFolds(index)): Located[] {
  const found = new Map<string, Located>();
  for (const store of [index, ...folds])
    for (const memory of store.memories)
      if (!found.get(memory.id)?.memory.entries.length) found.set(memory.id, { store, memory });
  for (const { indexName } of folds) found.delete(indexName);
  return [...found.values()];
}

/** An entry's link text or, if it has no link, its whole text. */
export const captionOf = ({ text, passage }: Entry): string =>
  /^\s*(?:[-*+]|\d+[.)]) +\[([^[\]]+)\]\(/.exec(text)?.[1] ?? passage.text;

/** The index's line for a fold, which says what is in it. */
export function lineForFold(
  name: string,
  file: string,
  content: { from: Store; entries: Entry[] }[],
): string {
  const all = content.flatMap(({ from, entries }) => entries.map((entry) => ({ from, entry })));
  const sectionOf = ({ from, entry }: (typeof all)[number]) => headingsOver(from, entry.passage).at(-1)?.text;
  const sections = unique(all.map(sectionOf));
  const hasSections = sections.length > 1 && !sections.includes(undefined);
  const captions = hasSections
    ? (sections as string[])
    : all.slice(0, MOST_CAPTIONS).map(({ entry }) => captionOf(entry).replace(/(?<=^.{3,40}): .*/s, ''));
  // Markup in these words could make another link, or hide the rest of the index.
  const words = unique(
    captions.map((text) => excerpt(text.replace(/ \([^()]*\)$|[[\]<>`]|\.md\b/g, ''), 50)),
  );
  let used = 0;
  const shown = words.filter(({ length }) => {
    used += length + 2;
    return used <= DESCRIPTION_CHARS[hasSections ? 'sections' : 'entries'];
  });
  const count = hasSections
    ? plural(sections.length, 'section')
    : plural(all.length, 'older entry', 'older entries');
  return `- ${linkTo(name, file)} — ${count}: ${shown.join('; ')}${shown.length < words.length ? '; …' : ''}`;
}

export const entriesOf = ({ memories }: Store): Entry[] =>
  memories.flatMap(({ entries }) => entries).sort((a, b) => a.passage.start - b.passage.start);

/** The index lines that memfleet wrote for a fold. A line that an agent wrote or added to is not among them. */
export const ownLinesFor = (index: Store, file: string): Entry[] =>
  index.memories
    .find((memory) => memory.file === file)
    ?.entries.filter(({ text }) => OWN_LINE.test(text) && !text.includes('\n') && !text.includes(PIN)) ?? [];

/**
 * Moves folded entries back to the start of their sections in the index. Returns how many it moved. A file has a newer
 * entry in the index if the agent could not see the folded one, and so wrote another.
 */
export function unfold(
  writer: Writer,
  dir: string,
  isWanted: (located: Located, hasNewerEntry: boolean) => boolean = () => true,
): number {
  const index = readStore(writer.files, dir);
  const listed = new Set(
    index.memories.flatMap(({ file, entries }) => (file && entries.some(startsWithLink) ? file : [])),
  );
  const additions: PassagesFrom[] = [];
  const changed = new Map<string, Store | undefined>();
  let count = 0;
  for (const from of readFolds(index)) {
    const wanted = from.memories.filter((memory) => isWanted({ store: from, memory }, listed.has(memory.id)));
    if (wanted.length === 0) continue;
    const entries = entriesOf({ ...from, memories: wanted });
    const isAll = wanted.length === from.memories.length;
    const path = join(dir, from.indexName);
    count += entries.length;
    additions.push({ from, passages: isAll ? leavesOf(from) : entries.map(({ passage }) => passage) });
    openStore(writer, dir);
    if (isAll) writer.remove(path);
    else writer.write(path, indexWithout(from, entries));
    changed.set(from.indexName, isAll ? undefined : readIndexFile(index, from.indexName));
  }
  if (count === 0) return 0;

  const rewrite = (change: (now: Store) => string) =>
    writer.write(join(dir, INDEX_NAME), change(readIndexFile(index, INDEX_NAME)), { private: true });
  rewrite((now) => withPassagesAdded(now, additions, 'start'));
  rewrite((now) =>
    indexWithout(
      now,
      [...changed].flatMap(([file, left]) => (left ? [] : ownLinesFor(now, file))),
    ),
  );
  rewrite((now) =>
    withLinesFor(
      now,
      [...changed.values()].flatMap((left) => left ?? []),
    ),
  );
  return count;
}

/** Gives each fold one line in the index, which quotes what is in it now. */
export function renewFoldLines(writer: Writer, dir: string): void {
  const index = readStore(writer.files, dir);
  const folds = readFolds(index);
  openStore(writer, dir);
  // A merge keeps the lines that two machines have written for one fold, and may take all entries out of a fold.
  const empty = folds.filter(({ passages }) =>
    passages.every(({ kind, links }) => kind === 'heading' && links.length === 0),
  );
  const spare = folds.flatMap((fold) =>
    ownLinesFor(index, fold.indexName).slice(empty.includes(fold) ? 0 : 1),
  );
  for (const { indexName } of empty)
    if (ownLinesFor(index, indexName).length > 0) writer.remove(join(dir, indexName));
  if (spare.length > 0) writer.write(join(dir, INDEX_NAME), indexWithout(index, spare), { private: true });
  const now = spare.length > 0 ? readIndexFile(index, INDEX_NAME) : index;
  const text = withLinesFor(now, folds);
  if (text !== now.indexText) writer.write(join(dir, INDEX_NAME), text, { private: true });
}

/** The index, with the lines for these folds updated to match their contents. */
function withLinesFor(index: Store, folds: Store[]): string {
  const edits = folds.flatMap((from) =>
    ownLinesFor(index, from.indexName).map(({ passage }) => ({
      ...passage,
      text: lineForFold(nameOfFold(from), from.indexName, [{ from, entries: entriesOf(from) }]),
    })),
  );
  return applyEdits(index.indexText, edits);
}

/** The ids of a store's memories, folded or not. */
export const memoryIdsIn = (index: Store): Set<string> =>
  new Set(memoriesIn(index).map(({ memory }) => memory.id));
