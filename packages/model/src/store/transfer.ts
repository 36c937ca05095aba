import { join } from 'node:path';
import { readExactText } from '@memfleet/base/files';
import { INDEX_NAME } from '../claude-code/index.ts';
import { appended, indexWithout, lineFor } from './index-text.ts';
import { type Copied, type CopyOptions, Intake } from './intake.ts';
import { pathInStore } from './listing.ts';
import { type Memory, noteOf, type Store } from './read.ts';
import { openStore, type Writer } from './writer.ts';

export function copyMemories(
  writer: Writer,
  from: Store,
  memories: Memory[],
  toDir: string,
  options?: CopyOptions,
): Copied {
  const intake = new Intake(writer, toDir);
  const copied = intake.copy(from, memories, options);
  intake.close();
  return copied;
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

/** Removes memories that have been copied, and the index too if nothing is left in it. */
export function removeMoved(writer: Writer, from: Store, memories: Memory[]): void {
  removeMemories(writer, from, memories);
  const index = join(from.dir, INDEX_NAME);
  if (memories.length > 0 && writer.files.stat(index) && !readExactText(writer.files, index)?.trim())
    writer.remove(index);
}

export function moveMemories(writer: Writer, from: Store, memories: Memory[], toDir: string): Copied {
  const copied = copyMemories(writer, from, memories, toDir);
  removeMoved(writer, from, memories);
  return copied;
}
