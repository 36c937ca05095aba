import fs from 'node:fs';
import { dirname } from 'node:path';
import { errorCode, groupBy } from '@memfleet/base/files';
import type { Change, FileState } from './plan.ts';
import { NO_HARD_LINKS, swap } from './swap.ts';

const keyOf = (state: FileState | undefined) =>
  `${state?.mode} ${Buffer.from(state?.bytes ?? []).toString('latin1')}`;

/** For each file that an undo restores from the journal, the copy of it that the undo removes. */
export function copiesIn(undo: readonly Change[], journal: readonly Change[]): Map<Change, Change> {
  const written = new Map(journal.map((change) => [change.path, change]));
  // A move is not flushed before the copy is removed, so move only files whose content the journal can restore.
  const removals = undo.filter(
    ({ path, before, after }) => !after && keyOf(written.get(path)?.after) === keyOf(before),
  );
  const byContent = groupBy(removals, ({ before }) => keyOf(before));
  return new Map(
    undo.flatMap((change) => {
      const isRestored = !change.before && written.get(change.path)?.before;
      const copy = isRestored && byContent.get(keyOf(change.after))?.pop();
      return copy ? [[change, copy] as const] : [];
    }),
  );
}

/**
 * Restores a file and removes its copy in one move, which saves a write and a flush. False if the result would differ
 * from a normal restore, or if the system cannot do it.
 */
export function moveBack({ path, after }: Change, copy: Change): boolean {
  try {
    const [file, dir] = [fs.lstatSync(copy.path), fs.statSync(dirname(path))];
    const isAlike = file.isFile() && file.nlink === 1 && file.uid === dir.uid && file.gid === dir.gid;
    if (!isAlike || !(Math.abs(file.mtimeMs - (after?.mtimeMs ?? Number.NaN)) < 1)) return false;
    if (fs.realpathSync.native(dirname(path)) !== dirname(path)) return false;
    // Unlike a rename, a hard link fails if the name has been taken.
    fs.linkSync(copy.path, path);
  } catch (error) {
    if (['EEXIST', 'ENOENT', ...NO_HARD_LINKS].includes(errorCode(error) ?? '')) return false;
    throw error;
  }
  try {
    swap(copy, undefined);
  } catch (error) {
    // An agent may have written to the copy, and that text is not for the readers of the original.
    fs.unlinkSync(path);
    throw error;
  }
  return true;
}
