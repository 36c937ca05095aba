import { basename, dirname } from 'node:path';
import { decode, isInside } from '@memfleet/files';
import type { Operation, Reversal } from '@memfleet/plan';
import { readRecordUnlessDamaged } from '@memfleet/store';

const storeNamedIn = (bytes: Uint8Array | undefined) =>
  bytes && /"autoMemoryDirectory"\s*:\s*("(?:[^"\\]|\\.)*")/.exec(decode(bytes))?.[1];

/**
 * Excludes from the undo each agent that was given a store and whose directory has since moved or gone. Returns those
 * stores. A renamed agent still reads its store, and any agent now in its old directory is a different one.
 */
export function keepMovedAgents(
  reversal: Reversal,
  given: Operation[],
  storesInUse: () => string[],
): string[] {
  const { disk, journal, root } = reversal;
  const applied = new Map(journal.changes.map(({ path, after }) => [path, after?.bytes]));
  return given.flatMap(({ path, details: { store } = {} }) => {
    if (!store) return [];
    const namesIt = storeNamedIn(disk.read(path)) === storeNamedIn(applied.get(path));
    const dir = basename(dirname(path)) === '.claude' ? dirname(dirname(path)) : dirname(path);
    const found = disk.stat(dir);
    const isYounger = dir !== root && (found?.birthtimeMs ?? 0) > Date.parse(journal.time);
    const hasOtherUser = () => storesInUse().filter((one) => one === store).length > Number(namesIt);
    // An older agent may have been renamed into this directory. It then names a store of its own.
    const hasMovedIn = () =>
      dir !== root &&
      storeNamedIn(disk.read(path)) !== undefined &&
      (readRecordUnlessDamaged(disk, store)?.owner?.born ?? found?.birthtimeMs) !== found?.birthtimeMs;
    // A newer directory that still names the store is the same agent if git recreated it, but not if it is a copy and
    // the original still exists.
    const isSomeoneElse = () =>
      namesIt ? isYounger && hasOtherUser() : isYounger || hasOtherUser() || hasMovedIn();
    // An apply or undo that was cut short has left the settings half done.
    const hasMoved = !found || (reversal.entry.status === 'applied' && isSomeoneElse());
    if (!hasMoved) return [];
    for (const change of journal.changes)
      if (isInside(store, change.path) || (found && dir !== root && isInside(dir, change.path)))
        reversal.leave(change);
    return [store];
  });
}
