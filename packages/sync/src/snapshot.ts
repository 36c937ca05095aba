import { INDEX_NAME } from '@memfleet/client';
import { type FileView, isFile } from '@memfleet/files';
import { listStore, pathInStore } from '@memfleet/store';
import { entriesIn } from './entries.ts';
import type { Blobs } from './git/blobs.ts';
import { canTravel, EMPTY, isSameTree, type StoreTree } from './git/trees.ts';

/** The regular files of a store that can travel, and the names of those that cannot. */
export function readDisk(files: FileView, dir: string, blobs: Blobs): { tree: StoreTree; left: string[] } {
  const { names, unmovable } = listStore(files, dir);
  const index = pathInStore(dir, INDEX_NAME);
  const isLinked = files.isLink(index);
  const all = [...(isFile(files, index) && !isLinked ? [INDEX_NAME] : []), ...names];
  const tree = new Map(
    all.filter(canTravel).flatMap((name) => {
      const bytes = files.read(pathInStore(dir, name));
      return bytes ? [[name, blobs.add(bytes)] as const] : [];
    }),
  );
  return {
    tree,
    left: [...(isLinked ? [INDEX_NAME] : []), ...unmovable, ...all.filter((name) => !canTravel(name))],
  };
}

/** If a store had fewer topic files than this, an agent may have deleted or replaced them all on purpose. */
const FEWEST_TO_MISS = 3;

/** Takes what seems lost by accident out of the merge base, so that the merge restores it and sees no deletion. */
export function baseWithoutLosses(disk: StoreTree, base: StoreTree, blobs: Blobs): StoreTree {
  if (isSameTree(disk, base)) return base;
  const notes = [...base.keys()].filter((name) => name !== INDEX_NAME);
  const isIndexBlank = entriesIn(blobs.text(disk.get(INDEX_NAME))).length === 0;
  const hasLostNotes = !notes.some((name) => disk.has(name));
  if (hasLostNotes && (isIndexBlank || notes.length >= FEWEST_TO_MISS)) return EMPTY;
  return isIndexBlank ? new Map([...base].filter(([name]) => name !== INDEX_NAME)) : base;
}
