import { dirname, join, relative } from 'node:path';
import { decode, isInside, listBelow, MemfleetError } from '@memfleet/base/files';
import { PATH_RENAMED } from '@memfleet/model/store';
import { type Change, DIR_EMPTIED, mergeLines, type Reversal, sameBytes } from '../plan/index.ts';

/** Moves renamed files back, with later edits and additions. A file left behind would make a second agent. */
export function reverseRenames(reversal: Reversal): void {
  const { disk, journal, entry } = reversal;
  if (entry.status !== 'applied') return;
  const changes = new Map(journal.changes.map((change) => [change.path, change]));
  for (const { from, to } of renamesIn(reversal)) {
    const isDir = disk.stat(to)?.kind === 'dir';
    const present = isDir ? listBelow(disk, to, () => true).map(({ name }) => join(to, name)) : [to];
    // A file that was deleted since stays deleted. Settings that came back would put the agent on another store.
    const kept = new Set(present);
    const isGone = !disk.stat(to) && !disk.stat(join(from, 'CLAUDE.md'));
    for (const change of (isDir && kept.size > 0) || isGone ? journal.changes : [])
      if (isInside(from, change.path) && !kept.has(join(to, relative(from, change.path))))
        reversal.leave(change);
    for (const path of present.filter((one) => disk.stat(one) || disk.isLink(one))) {
      const target = join(from, relative(to, path));
      const current = disk.isLink(path) || disk.stat(path)?.kind !== 'file' ? undefined : disk.read(path);
      if (!current) throw refusal(path, 'is a link or a special file, which memfleet does not move');
      const original = changes.get(target)?.before?.bytes;
      const bytes = withoutRename(current, original, changes.get(path));
      if (!bytes) throw refusal(path, 'was edited where the rename changed it');
      if (disk.stat(target) && !sameBytes(disk.read(target), bytes))
        throw refusal(target, 'is in the way of the file that had this name before the rename');
      const { mode = 0o644, mtimeMs } = disk.stat(path) ?? {};
      reversal.put(target, { bytes, mode, mtimeMs }, false);
      reversal.put(path, undefined, false);
      if (original && !sameBytes(bytes, original)) reversal.editedSince.push({ path, outcome: 'merged' });
    }
  }
}

/** An older journal has no `PATH_RENAMED`. It shows a rename as an emptied directory with a new directory beside it. */
function renamesIn({ root, journal }: Reversal): { from: string; to: string }[] {
  const { operations = [], newDirs, command } = journal;
  const recorded = operations.flatMap(({ kind, path, details }) =>
    kind === PATH_RENAMED && details?.from ? { from: join(root, details.from), to: path } : [],
  );
  if (recorded.length > 0 || command !== 'agent rename')
    return recorded.filter(({ from }) => isInside(root, from));
  return operations.flatMap(({ kind, path: from }) => {
    const to = kind === DIR_EMPTIED && newDirs.find(({ path }) => dirname(path) === dirname(from))?.path;
    return to ? { from, to } : [];
  });
}

/**
 * Takes the rename's own edit out of a file, such as the name inside a definition. Undefined if a later edit conflicts.
 */
function withoutRename(current: Uint8Array, original: Uint8Array | undefined, made: Change | undefined) {
  const applied = made?.after?.bytes;
  if (!original || !applied || sameBytes(original, applied)) return current;
  if (sameBytes(current, applied)) return original;
  const merged = mergeLines({
    original: decode(original),
    applied: decode(applied),
    current: decode(current),
  });
  return merged === undefined ? undefined : Buffer.from(merged);
}

const refusal = (file: string, cause: string) =>
  new MemfleetError(cause, {
    code: 'in-the-way',
    file,
    nextStep: 'Move it away and undo again, or use `memfleet agent rename` to go back to the old name.',
  });
