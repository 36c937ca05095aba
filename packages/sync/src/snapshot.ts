import { type FileView, isFile } from '@memfleet/base/files';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { listStore, pathInStore } from '@memfleet/model/store';
import type { Blobs } from './git/blobs.ts';
import { canTravel, type StoreTree } from './git/trees.ts';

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
