import { ancestorsOf } from '@memfleet/base/markdown';
import { pathInStore } from './listing.ts';
import { type Memory, noteOf, type Store } from './read.ts';

const DATE = /(?<!\d)(20\d\d)[-/年](\d\d?)[-/月](\d\d?)(?!\d)/g;

export function newestDateIn(text: string): number | undefined {
  const times = [...text.matchAll(DATE)].map(([, year, month = '', day = '']) =>
    Date.parse(`${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`),
  );
  return times.filter(Boolean).sort((a, b) => b - a)[0];
}

/** When a memory was last written, as far as anything says. A file's own time comes last, since a clone resets it. */
export function dateOf(store: Store, memory: Memory): number | undefined {
  const { file, entries } = memory;
  const written = [
    entries.map(({ text }) => text).join('\n'),
    ...entries.flatMap(({ passage }) => ancestorsOf(passage).reverse()).map(({ text }) => text),
  ];
  return (
    noteOf(store, memory)?.modified ??
    written.map(newestDateIn).find(Boolean) ??
    (file ? store.files.stat(pathInStore(store.dir, file))?.mtimeMs : undefined)
  );
}
