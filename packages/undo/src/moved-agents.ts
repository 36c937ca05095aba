import { basename, dirname } from 'node:path';
import { decode, isInside } from '@memfleet/files';
import type { Operation, Reversal } from '@memfleet/plan';
import { strangersRecord } from '@memfleet/store';

const storeNamedIn = (bytes: Uint8Array | undefined) =>
  bytes && /"autoMemoryDirectory"\s*:\s*("(?:[^"\\]|\\.)*")/.exec(decode(bytes))?.[1];

/**
 * Leaves alone each agent that was given a store and whose directory has since moved or gone, and gives those stores. One
 * that was only renamed still reads its store, and whoever has its old directory now is someone else.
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
    // An older agent that was renamed into this place has brought a store of its own.
    const hasMovedIn = () =>
      dir !== root &&
      storeNamedIn(disk.read(path)) !== undefined &&
      (strangersRecord(disk, store)?.owner?.born ?? found?.birthtimeMs) !== found?.birthtimeMs;
    // A directory that still names the store is the same agent's after a checkout, but not if it is a copy.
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
