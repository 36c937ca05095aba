import { LIMITS, unique } from '@memfleet/files';

/** One store's files: the ids of their contents, by their `/`-separated names. */
export type Tree = ReadonlyMap<string, string>;

/** The trees of a commit, by the keys of their stores. */
export type Stores = ReadonlyMap<string, Tree>;

export const EMPTY: Tree = new Map();

export const changedNames = (one: Tree, other: Tree): string[] =>
  one === other
    ? []
    : unique([...one.keys(), ...other.keys()]).filter((name) => one.get(name) !== other.get(name));

export const isSameTree = (one: Tree, other: Tree): boolean => changedNames(one, other).length === 0;

/** No hidden file, nothing that leads out, and nothing that Windows would take for another path or a device. */
const SEGMENT =
  /^(?!\.|git~\d|(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))[^\p{Cc}\\:\uFFFD]*[^\p{Cc}\\:\uFFFD. ]$/iu;

/** Whether a file of this name travels. What a remote has under any other is never read. */
export function canTravel(name: string): boolean {
  const segments = name.split('/');
  return (
    segments.length <= LIMITS.storeDepth.most &&
    segments.every((segment) => SEGMENT.test(segment) && Buffer.byteLength(segment) <= 255)
  );
}
