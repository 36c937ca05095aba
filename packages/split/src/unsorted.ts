import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { readExactText, sha256 } from '@memfleet/files';
import type { Draft } from '@memfleet/plan';
import { prepended } from './index-text.ts';
import type { Receipts } from './ledger.ts';
import { type Memory, readStore, type Store } from './store.ts';
import { copyMemories, removeMemories } from './transfer.ts';

export const UNSORTED_FOLDER = 'unsorted';
const LINK = `(${UNSORTED_FOLDER}/${INDEX_NAME})`;
const LINE = `- [Unsorted memories]${LINK} — from the store that all agents shared, owner unknown; look here for anything that you knew before`;

/** Gives a store copies of memories that nobody is known to own, behind one line of its index. */
export function copyUnsorted(
  draft: Draft,
  from: Store,
  memories: Memory[],
  storeDir: string,
  receipts: Receipts,
): void {
  if (memories.length === 0) return;
  const { renamed } = copyMemories(draft, from, memories, join(storeDir, UNSORTED_FOLDER), {
    indexEveryFile: true,
  });
  for (const { id, file } of memories) {
    const bytes = file && draft.files.read(join(from.dir, file));
    receipts.unsorted[id] = file && bytes ? { file: renamed.get(file) ?? file, sha256: sha256(bytes) } : {};
  }

  const path = join(storeDir, INDEX_NAME);
  const index = readExactText(draft.files, path) ?? '';
  if (!isUnsortedLine(index)) draft.write(path, prepended(index, [LINE]), { private: true });
}

export const isUnsortedLine = (text: string): boolean => text.includes(LINK);

/** Removes the copies of memories that now have an owner. Gives the files that stay because someone edited them. */
export function withdrawUnsorted(
  draft: Draft,
  memories: Memory[],
  storeDir: string,
  receipts: Receipts,
): string[] {
  const copied = memories.filter(({ id }) => Object.hasOwn(receipts.unsorted, id));
  if (copied.length === 0) return [];
  const folder = readStore(draft.files, join(storeDir, UNSORTED_FOLDER));
  const copies = new Map(folder.memories.map((copy) => [copy.id, copy]));
  const edited: string[] = [];
  const untouched = copied.flatMap(({ id }) => {
    const receipt = receipts.unsorted[id];
    delete receipts.unsorted[id];
    const copy = copies.get(receipt?.file ?? id);
    const path = copy?.file && join(folder.dir, copy.file);
    if (!path || sha256(draft.files.read(path) ?? '') === receipt?.sha256) return copy ?? [];
    edited.push(path);
    return [];
  });

  removeMemories(draft, folder, untouched);
  if (untouched.length > 0 && untouched.length === folder.memories.length) {
    const path = join(storeDir, INDEX_NAME);
    const lines = (readExactText(draft.files, path) ?? '').split(/(?<=\n)/);
    draft.remove(join(folder.dir, INDEX_NAME));
    if (lines.some((line) => line.trim() === LINE))
      draft.write(path, lines.filter((line) => line.trim() !== LINE).join(''), { private: true });
  }
  return edited;
}
