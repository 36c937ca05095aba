import { join } from 'node:path';
import { readExactText } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  copyMemories,
  hasSameEntries,
  hasSameFile,
  type Memory,
  openStore,
  pathInStore,
  pathTarget,
  prepended,
  type Receipt,
  readStore,
  removeMemories,
  type Store,
  UNSORTED_FOLDER,
  UNSORTED_INDEX,
  versionOf,
} from '@memfleet/model/store';

/** Copies of one store's memories that nobody is known to own, and the receipts for them. */
export interface Unsorted {
  dir: string;
  /** The link to its index, as other stores write it. */
  link: string;
  receipts: Map<string, Receipt>;
}

export const ownUnsorted = (storeDir: string, receipts: Unsorted['receipts']): Unsorted => ({
  dir: join(storeDir, UNSORTED_FOLDER),
  link: UNSORTED_INDEX,
  receipts,
});

const lineTo = ({ link }: Unsorted) =>
  `- [Unsorted memories](${pathTarget(link)}) — from the store that all agents shared, owner unknown; look here for anything that you knew before`;

export function copyUnsorted(
  draft: Draft,
  from: Store,
  memories: Memory[],
  { dir, receipts }: Unsorted,
): void {
  const copied = copyMemories(draft, from, memories, dir, { indexEveryFile: true, earlier: receipts });
  for (const [id, receipt] of copied.receipts) receipts.set(id, receipt);
}

/** Gives a store's index its one line for the copies, or takes that away once there are none. */
export function linkUnsorted(draft: Draft, storeDir: string, unsorted: Unsorted): void {
  const path = join(storeDir, INDEX_NAME);
  const index = readExactText(draft.files, path) ?? '';
  const withoutLine = index.split(/(?<=\n)/).filter((line) => line.trim() !== lineTo(unsorted));
  const isLinked = index.includes(`(${pathTarget(unsorted.link)})`);
  const hasCopies = draft.files.stat(join(unsorted.dir, INDEX_NAME));
  const text = hasCopies ? prepended(index, isLinked ? [] : [lineTo(unsorted)]) : withoutLine.join('');
  if (text === index) return;
  openStore(draft, storeDir);
  draft.write(path, text, { private: true });
}

/** Removes the copies of memories that now have an owner. Those that someone has edited stay. */
export function withdrawUnsorted(draft: Draft, owned: ReadonlySet<string>, { dir, receipts }: Unsorted) {
  const withdrawn = [...receipts].filter(([id]) => owned.has(id));
  if (withdrawn.length === 0) return { removed: 0, edited: [] };
  const folder = readStore(draft.files, dir);
  const copies = new Map(folder.memories.map((copy) => [copy.id, copy]));
  const edited: string[] = [];
  const untouched = withdrawn.flatMap(([id, { as = id, sent, kept = sent }]) => {
    receipts.delete(id);
    const copy = copies.get(as);
    const version = copy && versionOf(folder, copy);
    if (!copy?.file || !version || (hasSameFile(version, kept) && hasSameEntries(version, kept)))
      return copy ?? [];
    edited.push(pathInStore(dir, copy.file));
    return [];
  });

  removeMemories(draft, folder, untouched);
  if (untouched.length > 0 && untouched.length === folder.memories.length)
    draft.remove(join(dir, INDEX_NAME));
  return { removed: withdrawn.length - edited.length, edited };
}
