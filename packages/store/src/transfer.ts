import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { firstFreeName, readExactText } from '@memfleet/files';
import { addToIndex } from './add-to-index.ts';
import { appended, indexWithout, lineFor } from './index-text.ts';
import { pathInStore } from './listing.ts';
import { maskFor } from './permissions.ts';
import { type Memory, noteOf, readStore, type Store } from './read.ts';
import type { Receipt } from './record.ts';
import { type NameOf, relinkFile } from './relink.ts';
import { type Twin, twinsIn } from './twins.ts';
import { versionFrom, versionOf } from './version.ts';
import { openStore, type Writer } from './writer.ts';

export interface CopyOptions {
  /** What the other store has had from this one before. Such a memory is brought up to date, and not repeated. */
  earlier?: ReadonlyMap<string, Receipt>;
  /** Gives a line to files that had none. */
  indexEveryFile?: boolean;
}

export interface Copied {
  /** The files whose names were taken, and the names that they got. */
  renamed: Map<string, string>;
  receipts: Map<string, Receipt>;
}

/** Copies memories into another store, files and index entries. No text there is lost, and none is repeated. */
export function copyMemories(
  writer: Writer,
  from: Store,
  memories: Memory[],
  toDir: string,
  { earlier = new Map(), indexEveryFile = false }: CopyOptions = {},
): Copied {
  if (memories.length === 0) return { renamed: new Map(), receipts: new Map() };
  const to = readStore(writer.files, toDir);
  const twins = twinsIn(to, from, memories, earlier);
  const names = namesIn(to, from, memories, twins);
  const nameOf: NameOf = (file) => names.get(file) ?? earlier.get(file)?.as;

  openStore(writer, toDir);
  const lines = addToIndex(writer, { from, to, memories, twins, nameOf }, indexEveryFile);
  const receipts = new Map<string, Receipt>();
  for (const memory of memories) {
    const { id, file, entries } = memory;
    const bytes = file ? relinkFile(from, file, nameOf) : undefined;
    const twin = twins.get(memory);
    const as = file ? (names.get(file) as string) : twin?.entries === 'keep' ? twin.memory.id : id;
    if (file && bytes && twin?.file !== 'keep') {
      const [source, target] = [pathInStore(from.dir, file), pathInStore(toDir, as)];
      const { mode, mtimeMs } = from.files.stat(source) ?? {};
      writer.write(target, bytes, {
        mode,
        mtimeMs,
        mask: maskFor(from.files, source, target),
        private: true,
      });
    }
    const line = lines.get(memory);
    const [sent, kept] = [
      versionOf(from, memory),
      versionFrom(bytes, line ? [line] : entries.map(({ text }) => text)),
    ];
    receipts.set(id, { as: as === id ? undefined : as, sent, kept: kept === sent ? undefined : kept });
  }

  const arrivals = memories.filter((memory) => !twins.has(memory)).flatMap(({ file }) => file ?? []);
  const renamed = arrivals
    .map((file) => [file, nameOf(file) as string] as const)
    .filter(([old, name]) => old !== name);
  return { renamed: new Map(renamed), receipts };
}

function namesIn(to: Store, from: Store, memories: Memory[], twins: Map<Memory, Twin>): Map<string, string> {
  const names = new Map<string, string>();
  const incoming = new Set(memories.map(({ file }) => file));
  const given = new Set([...twins.values()].map(({ memory }) => memory.file));
  for (const memory of memories) {
    const { file } = memory;
    const bytes = file && from.files.read(pathInStore(from.dir, file));
    if (!file || !bytes) continue;
    const isFree = (name: string) => {
      const path = pathInStore(to.dir, name);
      if (given.has(name) || (name !== file && incoming.has(name)) || to.files.isLink(path)) return false;
      return !to.files.stat(path) || Buffer.compare(to.files.read(path) ?? new Uint8Array(1), bytes) === 0;
    };
    const name = twins.get(memory)?.memory.file ?? firstFreeName(file, isFree);
    names.set(file, name);
    given.add(name);
  }
  return names;
}

/** Takes memories out of their store. A file that stays, and that only their entries linked to, gets a line. */
export function removeMemories(writer: Writer, store: Store, memories: Memory[]): void {
  if (memories.length === 0) return;
  const leaving = new Set(memories);
  const staying = [...store.memories, ...store.unmovable].filter((memory) => !leaving.has(memory));
  const linked = new Set(staying.flatMap(({ entries }) => entries.flatMap(({ files }) => files)));
  const lines = staying.flatMap((memory) =>
    memory.file && memory.isIndexed && !linked.has(memory.file)
      ? [lineFor(memory.file, noteOf(store, memory))]
      : [],
  );
  const gone = memories.flatMap(({ entries }) => entries);
  const index = appended(indexWithout(store, gone), lines.join('\n'));
  openStore(writer, store.dir);
  if (index !== store.indexText) writer.write(join(store.dir, INDEX_NAME), index);
  for (const { file } of memories) if (file) writer.remove(pathInStore(store.dir, file));
}

/** Moves the memories, and removes the index too if nothing is left in it. */
export function moveMemories(
  writer: Writer,
  from: Store,
  memories: Memory[],
  toDir: string,
  options?: CopyOptions,
): Copied {
  const copied = copyMemories(writer, from, memories, toDir, options);
  removeMemories(writer, from, memories);
  const index = join(from.dir, INDEX_NAME);
  if (memories.length > 0 && writer.files.stat(index) && !readExactText(writer.files, index)?.trim())
    writer.remove(index);
  return copied;
}
