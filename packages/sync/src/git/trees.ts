import { foldName, LIMITS } from '@memfleet/base/files';
import type { StoreTree } from '@memfleet/history/merge';

export { changedNames, EMPTY, isSameTree, type StoreTree } from '@memfleet/history/merge';

/** The trees of a commit, by the keys of their stores. */
export type Stores = ReadonlyMap<string, StoreTree>;

/**
 * Respells the listed names as they are in `agreed`. A disk that ignores case may list a file under another spelling
 * than it was written with, and that must not count as a change.
 */
export function spelledAs(
  agreed: StoreTree,
  listed: StoreTree,
  exists: (name: string) => boolean,
): StoreTree {
  const unlisted = [...agreed.keys()].filter((name) => !listed.has(name) && exists(name));
  if (unlisted.length === 0) return listed;
  const spellings = new Map(unlisted.map((name) => [foldName(name), name]));
  return new Map(
    [...listed].map(([name, id]) => [agreed.has(name) ? name : (spellings.get(foldName(name)) ?? name), id]),
  );
}

/** No hidden file, nothing that leads out, and nothing that Windows would take for another path or a device. */
const SEGMENT =
  /^(?!\.|git~\d|(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))[^\p{Cc}\\:\uFFFD]*[^\p{Cc}\\:\uFFFD. ]$/iu;

/** Whether sync carries a file of this name. Files with other names in the remote are never read. */
export function canTravel(name: string): boolean {
  const segments = name.split('/');
  return (
    segments.length <= LIMITS.storeDepth.most &&
    segments.every((segment) => SEGMENT.test(segment) && Buffer.byteLength(segment) <= 255)
  );
}
