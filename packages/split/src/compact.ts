import { join } from 'node:path';
import { INDEX_CAP, INDEX_NAME } from '@memfleet/client';
import { lineEndingOf, readExactText, sumOf } from '@memfleet/files';
import { bodyStart, readVisible } from '@memfleet/markdown';
import type { Draft } from '@memfleet/plan';
import {
  appended,
  capIndex,
  type Entry,
  entriesText,
  indexWithout,
  openStore,
  prepended,
  readStore,
} from '@memfleet/store';
import { isUnsortedLine } from './unsorted.ts';

/** Of the cap, so that the next few memories do not pass it again. */
const TARGET = 0.8;
const MOST_SUB_INDEXES = 40;
const SUB_INDEX_LINE = /^- \[Older memories, part \d+\]\((older-memories-\d+\.md)\).*\r?\n?/gm;

const shareOfCap = (lines: number, chars: number) =>
  Math.max(lines / INDEX_CAP.lines, chars / INDEX_CAP.chars);

function fullness(text: string): number {
  const { lines, countedChars } = capIndex(readVisible(text));
  return shareOfCap(lines, countedChars);
}

/** Moves an over-cap index's oldest entries into linked files beside it, where their links still hold. Gives how many. */
export function foldIndex(draft: Draft, dir: string): number {
  const path = join(dir, INDEX_NAME);
  if (fullness(readExactText(draft.files, path) ?? '') <= 1) return 0;
  const store = readStore(draft.files, dir);
  const entries = store.memories
    .flatMap((memory) => memory.entries)
    .filter(({ text }) => !isUnsortedLine(text) && !text.match(SUB_INDEX_LINE))
    .sort((a, b) => a.passage.start - b.passage.start);
  const taken = draft.files
    .list(dir)
    .map(({ name }) => Number(/^older-memories-(\d+)\.md$/.exec(name)?.[1] ?? 0));
  const firstNumber = taken.reduce((a, b) => Math.max(a, b), 0) + 1;

  const folded = (count: number) => {
    const parts = chunked(entries.slice(0, count)).map((own, index) => ({
      own,
      number: firstNumber + index,
    }));
    const lines = parts.map(
      ({ own, number }) =>
        `- [Older memories, part ${number}](older-memories-${number}.md) — ${own.length} earlier index entries; look here for what is not below`,
    );
    return { parts, index: prepended(indexWithout(store, entries.slice(0, count)), lines) };
  };
  let [tooFew, enough] = [0, entries.length];
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    if (fullness(folded(middle).index) <= TARGET) enough = middle;
    else tooFew = middle;
  }

  const { parts, index } = folded(enough);
  openStore(draft, dir);
  for (const { own, number } of parts) {
    const text = entriesText(store, own) + lineEndingOf(store.indexText);
    draft.write(join(dir, `older-memories-${number}.md`), text, {
      mode: draft.files.stat(path)?.mode,
      private: true,
    });
  }
  draft.write(path, index);
  return enough;
}

/** Each about as large as an index may be, so that an agent can read one at a time. */
function chunked(entries: Entry[]): Entry[][] {
  const sizeOf = ({ text }: Entry) => shareOfCap(text.split('\n').length, text.length + 1);
  const room = Math.max(TARGET, sumOf(entries, sizeOf) / MOST_SUB_INDEXES);
  const chunks: Entry[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const entry of entries) {
    used += sizeOf(entry);
    if (used > room) {
      chunks.push([]);
      used = sizeOf(entry);
    }
    chunks.at(-1)?.push(entry);
  }
  return chunks;
}

/** Takes folded entries back into the index, so that they can follow their files. Gives whether there were any. */
export function unfoldIndex(draft: Draft, dir: string): boolean {
  const index = readExactText(draft.files, join(dir, INDEX_NAME)) ?? '';
  const names = [...new Set([...index.matchAll(SUB_INDEX_LINE)].map((match) => match[1] as string))].sort(
    (a, b) => a.localeCompare(b, 'en', { numeric: true }),
  );
  if (names.length === 0) return false;
  const start = bodyStart(index);
  const texts = [
    ...names.map((name) => readExactText(draft.files, join(dir, name)) ?? ''),
    index.slice(start).replace(SUB_INDEX_LINE, ''),
  ];
  openStore(draft, dir);
  draft.write(
    join(dir, INDEX_NAME),
    index.slice(0, start) + texts.map((text) => text.trim()).reduce(appended, ''),
    { private: true },
  );
  for (const name of names) draft.remove(join(dir, name));
  return true;
}
