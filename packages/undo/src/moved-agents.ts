import { basename, dirname } from 'node:path';
import { decode, isInside } from '@memfleet/files';
import type { Operation, Reversal } from '@memfleet/plan';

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
    if (!store || storeNamedIn(disk.read(path)) === storeNamedIn(applied.get(path))) return [];
    const dir = basename(dirname(path)) === '.claude' ? dirname(dirname(path)) : dirname(path);
    const found = disk.stat(dir);
    const isSomeoneElse = dir !== root && (found?.birthtimeMs ?? 0) > Date.parse(journal.time);
    // An apply or undo that was cut short has left the settings half done.
    const hasMoved =
      !found || (reversal.entry.status === 'applied' && (isSomeoneElse || storesInUse().includes(store)));
    if (!hasMoved) return [];
    for (const change of journal.changes)
      if (isInside(store, change.path) || (found && dir !== root && isInside(dir, change.path)))
        reversal.leave(change);
    return [store];
  });
}
