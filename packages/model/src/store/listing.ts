import { assertWithin, type DirEntry, type FileView, listBelow, pathIn, sumOf } from '@memfleet/base/files';
import { INDEX_NAME } from '../claude-code/index.ts';

/** What is in a store beside its index, by `/`-separated paths. */
interface StoreListing {
  names: string[];
  /** Links, sockets and files whose names are not UTF-8, which are neither moved nor copied. */
  unmovable: string[];
}

/** Holds copies of memories that nobody is known to own, with an index of its own. */
export const UNSORTED_FOLDER = 'unsorted';
export const UNSORTED_INDEX = `${UNSORTED_FOLDER}/${INDEX_NAME}`;

/** Whether this name in a store is among the copies that a split gives agents to look up. */
export const isUnsortedCopy = (name: string): boolean => name.startsWith(`${UNSORTED_FOLDER}/`);

export const isUnsortedLine = (text: string): boolean => text.includes(`${UNSORTED_INDEX})`);

/** Holds the entries that the user has judged to be repeats or out of date. */
export const SET_ASIDE_NAME = 'set-aside.md';

export const SYNC_STAMP_NAME = '.memfleet-synced';

/** The client's locks, memfleet's record, and the `.git` of a store that is kept in version control. */
const HOUSEKEEPING = /(?:^|\/)(?:\.git(?:ignore|attributes)?|\.DS_Store|\.memfleet[^/]*|\.[^/]*lock)$/;

export const pathInStore = (dir: string, name: string): string => pathIn(dir, ...name.split('/'));

/** Lists the store's directories only. No file is opened or measured. */
export function entriesInStore(files: FileView, dir: string): DirEntry[] {
  const found = listBelow(files, dir, (name) => name !== '.git').filter(
    ({ name }) => name !== INDEX_NAME && !HOUSEKEEPING.test(name),
  );
  assertWithin('storeFiles', found.length, dir);
  for (const { name } of found) assertWithin('storeDepth', name.split('/').length - 1, dir);
  return found;
}

/** Refuses a store that is past a limit before any of its files is read. */
export function listStore(files: FileView, dir: string): StoreListing {
  const found = entriesInStore(files, dir);
  const listing: StoreListing = { names: [], unmovable: [] };
  for (const { name, kind } of found)
    listing[kind === 'file' && files.stat(pathInStore(dir, name)) ? 'names' : 'unmovable'].push(name);
  assertWithin(
    'storeBytes',
    sumOf(listing.names, (name) => files.stat(pathInStore(dir, name))?.size ?? 0),
    dir,
  );
  return listing;
}

/** A Markdown file that is in no hidden folder. */
export const isNote = (name: string): boolean => /\.md$/i.test(name) && !/(?:^|\/)\./.test(name);
