import { decode, unique } from '@memfleet/base/files';

/** One store's files: the ids of their contents, by their `/`-separated names. Equal contents have equal ids. */
export type StoreTree = ReadonlyMap<string, string>;

/** What the ids of a tree stand for. */
export interface Contents {
  add(content: Uint8Array | string): string;
  bytes(id: string | undefined): Uint8Array | undefined;
  /** Empty for no id. */
  text(id: string | undefined): string;
}

/** For trees that are only held in memory: a content is its own id. */
export const plainContents = (): Contents => ({
  add: (content) => Buffer.from(content).toString('latin1'),
  bytes: (id) => (id === undefined ? undefined : Buffer.from(id, 'latin1')),
  text: (id = '') => decode(Buffer.from(id, 'latin1')),
});

export const EMPTY: StoreTree = new Map();

export type Sides<T> = Record<'base' | 'ours' | 'theirs', T>;

/** Each side that may have changed, with the other. */
export const OPPOSITES = [
  ['ours', 'theirs'],
  ['theirs', 'ours'],
] as const;

export const mapSides = <From, To>(
  { base, ours, theirs }: Sides<From>,
  map: (side: From) => To,
): Sides<To> => ({
  base: map(base),
  ours: map(ours),
  theirs: map(theirs),
});

/** The value of the side that has changed it. Ours, if both have. */
export const changedOne = <T>({ base, ours, theirs }: Sides<T>): T => (base === ours ? theirs : ours);

export const changedNames = (one: StoreTree, other: StoreTree): string[] =>
  one === other
    ? []
    : unique([...one.keys(), ...other.keys()]).filter((name) => one.get(name) !== other.get(name));

export const isSameTree = (one: StoreTree, other: StoreTree): boolean =>
  one.size === other.size && changedNames(one, other).length === 0;
