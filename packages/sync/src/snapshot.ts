import { INDEX_NAME } from '@memfleet/client';
import { decode, encodingProblem, type FileView, isFile } from '@memfleet/files';
import { findSecretsInEach } from '@memfleet/secrets';
import { listStore, pathInStore } from '@memfleet/store';
import { entriesIn, fileOfLine, isEntryList, linesOf } from './entries.ts';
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

const textToScan = (bytes: Uint8Array) =>
  encodingProblem(bytes)?.includes('UTF-16') ? decode(bytes).replaceAll('\0', '') : decode(bytes);

/**
 * The store as the history may have it. A file with a credential stays at its earlier version, and an index loses just
 * the lines that have one, or that lead to a file which the history will lack.
 */
export function withoutCredentials(
  disk: StoreTree,
  base: StoreTree,
  blobs: Blobs,
): { tree: StoreTree; heldBack: string[] } {
  const fresh = [...disk].filter(([name, id]) => base.get(name) !== id);
  const found = findSecretsInEach(fresh.map(([, id]) => textToScan(blobs.bytes(id) as Uint8Array)));
  const secrets = new Map(
    fresh.flatMap(([name], at) => (found[at]?.length ? [[name, found[at]] as const] : [])),
  );
  if (secrets.size === 0) return { tree: disk, heldBack: [] };

  const tree = new Map(disk);
  const isList = ([name, id]: [string, string]) => isEntryList(name, id, blobs);
  for (const [name] of fresh.filter((file) => secrets.has(file[0]) && !isList(file))) {
    const earlier = base.get(name);
    if (earlier) tree.set(name, earlier);
    else tree.delete(name);
  }
  for (const [name, id] of fresh.filter(isList)) {
    let end = 0;
    const kept = linesOf(blobs.text(id)).filter((line) => {
      end += line.length;
      const file = fileOfLine(line, name) ?? '';
      const hasSecret = secrets
        .get(name)
        ?.some(({ offset, value }) => offset < end && offset + value.length > end - line.length);
      return !hasSecret && (tree.has(file) || !disk.has(file));
    });
    tree.set(name, blobs.add(kept.join('')));
  }
  return { tree, heldBack: [...secrets.keys()] };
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
