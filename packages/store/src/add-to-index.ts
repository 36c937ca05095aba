import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { applyEdits, type Edit } from '@memfleet/markdown';
import { appended, entriesText, indexWithout, lineFor } from './index-text.ts';
import { maskFor } from './permissions.ts';
import { type Entry, type Memory, noteOf, type Store } from './read.ts';
import { type NameOf, relinkEntries } from './relink.ts';
import type { Twin } from './twins.ts';
import type { Writer } from './writer.ts';

/** Memories on their way from one store to another. */
interface Arrivals {
  from: Store;
  to: Store;
  memories: Memory[];
  twins: Map<Memory, Twin>;
  nameOf: NameOf;
}

/** Adds their entries to the other store's index. Gives the lines that it wrote for files that had none. */
export function addToIndex(writer: Writer, arrivals: Arrivals, indexEveryFile: boolean): Map<Memory, string> {
  const { from, to, memories, twins, nameOf } = arrivals;
  const textOf = ({ text }: Entry) => relinkEntries(from, text, nameOf);
  const comparable = ({ passage, files }: Entry, text: string) =>
    `${files.length > 0 ? '' : passage.parent?.text}\n${text.replaceAll('\r', '')}`;
  const present = new Set(
    to.memories.flatMap(({ entries }) => entries.map((one) => comparable(one, one.text))),
  );
  const { index, added } = withEntriesReplaced(to, memories, twins, textOf);
  const entries = added.filter((entry) => !present.has(comparable(entry, textOf(entry))));

  // A file that only another memory's entry linked to would otherwise drop out of sight.
  const linked = new Set([
    ...entries.flatMap(({ files }) => files.map(nameOf)),
    ...to.memories.filter(({ isIndexed }) => isIndexed).map(({ file }) => file),
  ]);
  const lines = new Map(
    memories.flatMap((memory) => {
      const name = memory.file && nameOf(memory.file);
      const needsLine =
        name && memory.entries.length === 0 && (memory.isIndexed || indexEveryFile) && !linked.has(name);
      return needsLine ? [[memory, lineFor(name, noteOf(from, memory))] as const] : [];
    }),
  );

  const additions = [relinkEntries(from, entriesText(from, entries), nameOf), [...lines.values()].join('\n')];
  const text = additions.reduce(appended, index);
  const [source, target] = [join(from.dir, INDEX_NAME), join(to.dir, INDEX_NAME)];
  if (text !== to.indexText)
    writer.write(target, text, {
      mode: from.files.stat(source)?.mode,
      mask: maskFor(from.files, source, target),
      private: true,
    });
  return lines;
}

/** A new wording takes the place of the old where it fits there, and goes to the end otherwise. */
function withEntriesReplaced(
  to: Store,
  memories: Memory[],
  twins: Map<Memory, Twin>,
  textOf: (entry: Entry) => string,
): { index: string; added: Entry[] } {
  const added: Entry[] = [];
  const edits: Edit[] = [];
  const dropped: Entry[] = [];
  const shapeOf = (entries: Entry[]) =>
    entries.map(({ passage, text }) => passage.kind + text.search(/\S/)).join();
  for (const memory of memories) {
    const twin = twins.get(memory);
    if (twin?.entries === 'keep') continue;
    const old = twin?.entries === 'replace' ? twin.memory.entries : [];
    if (shapeOf(old) === shapeOf(memory.entries)) {
      edits.push(
        ...old.map(({ passage }, at) => ({ ...passage, text: textOf(memory.entries[at] as Entry) })),
      );
    } else {
      dropped.push(...old);
      added.push(...memory.entries);
    }
  }
  return { index: indexWithout(withEdits(to, edits), dropped), added };
}

/** The store with other text in some passages. They are moved in place, so that its entries still name them. */
function withEdits(store: Store, edits: Edit[]): Store {
  const indexText = applyEdits(store.indexText, edits);
  const lengths = new Map(edits.map(({ start, text }) => [start, text.length]));
  let shift = 0;
  for (const passage of store.passages) {
    const { start, end } = passage;
    passage.start += shift;
    shift += (lengths.get(start) ?? end - start) - (end - start);
    passage.end += shift;
  }
  return { ...store, indexText };
}
