import { dirname } from 'node:path';
import { type FileView, memoizeWeakly, selfAndAncestors } from '@memfleet/base/files';
import { type Journal, sameBytes } from '../plan/index.ts';

const lookupsOf = memoizeWeakly(({ changes, newDirs }: Journal) => ({
  before: new Map(changes.map(({ path, before }) => [path, before?.bytes])),
  made: new Set(newDirs.map(({ path }) => path)),
}));

export const bytesBefore = (journal: Journal, path: string): Uint8Array | undefined =>
  lookupsOf(journal).before.get(path);

/** Whether a file that is left after an undo was saved or edited since the apply. */
export function changedSinceApply(files: FileView, journal: Journal): (path: string) => boolean {
  const { before, made } = lookupsOf(journal);
  return (path) =>
    before.has(path)
      ? !sameBytes(before.get(path), files.read(path))
      : selfAndAncestors(dirname(path)).some((dir) => made.has(dir)) ||
        (files.stat(path)?.mtimeMs ?? 0) >= Date.parse(journal.time);
}

/** Memories that an agent has saved in a store which the undo takes from it. */
export interface NewerMemories {
  agent: string;
  from: string;
  /** The store that it returns to. */
  to: string;
  ids: string[];
  /** They were handed to this agent, and `to` is where they came from. */
  wereHandedOver?: boolean;
}
