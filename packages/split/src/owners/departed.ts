import { unique } from '@memfleet/files';
import { firstCommitOf } from '@memfleet/git';
import type { Fleet } from '@memfleet/model';
import {
  hasSameEntries,
  hasSameFile,
  type Memory,
  type Receipt,
  readRecord,
  type Store,
  versionOf,
} from '@memfleet/store';
import type { StoreLayout } from '../homes.ts';

/**
 * Whether this is the memory that the receipt says was moved. The name is not enough, since a new memory may have taken
 * it.
 */
export function wasMoved(store: Store, memory: Memory, { isMoved, sent }: Receipt = {}): boolean {
  if (!isMoved) return false;
  const version = versionOf(store, memory);
  return hasSameFile(version, sent) || (memory.entries.length > 0 && hasSameEntries(version, sent));
}

/** Returns a test for the memories that an undo has put back, and whose owner is no longer in the fleet. */
export function departedIn(
  fleet: Fleet,
  store: Store,
  { homes, folders }: StoreLayout,
): (memory: Memory) => boolean {
  const records = unique(unique(homes.map(({ agent }) => agent.configDir)).flatMap(folders.unusedIn))
    .filter((dir) => dir !== store.dir && !homes.some((home) => home.dir === dir))
    .flatMap((dir) => readRecord(fleet.files, dir) ?? []);
  const fromHere = records.flatMap(({ sources }) => sources.get(store.dir)?.given ?? []);
  // Such a memory may be back under another name, or in the store of the repo's new path, so versions are compared too.
  // Only this fleet's records count, since another project may have the same line.
  const id = records.length > 0 && firstCommitOf(fleet, fleet.root);
  const fromThisFleet = records.flatMap(({ owner, sources }) =>
    id && owner?.fleet === id ? [...sources.values()].map(({ given }) => given) : [],
  );
  const versions = new Set(
    [...fromHere, ...fromThisFleet].flatMap((given) =>
      [...given.values()].flatMap(({ isMoved, sent }) => (isMoved ? sent : [])),
    ),
  );
  return (memory) =>
    fromHere.some((given) => wasMoved(store, memory, given.get(memory.id))) ||
    (versions.size > 0 && versions.has(versionOf(store, memory)));
}
