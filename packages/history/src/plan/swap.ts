import fs from 'node:fs';
import { diskView, errorCode, MemfleetError } from '@memfleet/base/files';
import { retryWhileOpen, stage, writeDurably } from './durable.ts';
import type { Ownership } from './ownership.ts';
import { type Change, type FileState, sameBytes } from './plan.ts';

const changedMeanwhile = (file: string) =>
  new MemfleetError('changed after the plan was made, perhaps by a running agent', {
    code: 'changed-meanwhile',
    file,
    nextStep: 'Run the command again for a plan that includes the change.',
  });

/** Stops unless the file is still what the plan was made from. */
export function assertUnchanged({ path, before }: Change, disk = diskView()): void {
  if (disk.realPath(path) !== path || !sameBytes(disk.read(path), before?.bytes))
    throw changedMeanwhile(path);
}

/** Makes one change, unless an agent has written to the file by then. Agents take no lock. */
export function swap(change: Change, user: Ownership | undefined): void {
  const { path, before, after } = change;
  if (after && !before) assertUnchanged(change);
  const temp = after && stage(path, after, user);
  retryWhileOpen(() => {
    if (temp && !before) return create(temp, change);
    assertUnchanged(change);
    replaceUnlessWritten(path, before as FileState, () =>
      temp ? fs.renameSync(temp, path) : fs.unlinkSync(path),
    );
  });
}

/** The errors that FAT and some shared folders give for a hard link. */
export const NO_HARD_LINKS = ['EPERM', 'ENOTSUP', 'ENOSYS', 'EINVAL', 'EISDIR', 'EXDEV'];

/** Unlike a rename, a hard link fails if the name has been taken. */
function create(temp: string, change: Change): void {
  try {
    fs.linkSync(temp, change.path);
  } catch (error) {
    if (errorCode(error) === 'EEXIST') throw changedMeanwhile(change.path);
    if (!NO_HARD_LINKS.includes(errorCode(error) ?? '')) throw error;
    assertUnchanged(change);
    fs.renameSync(temp, change.path);
    return;
  }
  fs.unlinkSync(temp);
}

/**
 * An agent can still write between the last check and the rename. The old file is held open, so such a write is seen,
 * and put back.
 */
function replaceUnlessWritten(path: string, expected: FileState, replace: () => void): void {
  // Windows would refuse the rename, as it does while an agent is writing.
  if (process.platform === 'win32') {
    replace();
    return;
  }
  const old = fs.openSync(path, 'r');
  try {
    replace();
    const bytes = fs.readFileSync(old);
    if (sameBytes(bytes, expected.bytes)) return;
    writeDurably(path, { bytes, mode: expected.mode });
    throw changedMeanwhile(path);
  } finally {
    fs.closeSync(old);
  }
}
