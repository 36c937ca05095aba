import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, sha256 } from '@memfleet/base/files';
import { type Ownership, ownershipFor } from './ownership.ts';
import type { FileState } from './plan.ts';

/** Predictable, so that an undo can clear up after a run that was killed. */
export const tempPathFor = (path: string): string =>
  join(dirname(path), `.memfleet-${sha256(path).slice(0, 12)}.tmp`);

/**
 * Writes the whole file to a temp path beside it, and returns that path. write-file-atomic and atomically both accept a
 * short write, so on a full disk they would put half a file in place of a whole one.
 */
export function stage(path: string, { bytes, mode, mtimeMs }: FileState, user?: Ownership): string {
  const temp = tempPathFor(path);
  const owner = ownershipFor(path, user);
  fs.rmSync(temp, { force: true });
  const descriptor = fs.openSync(temp, 'wx', mode);
  try {
    fs.writeFileSync(descriptor, bytes);
    fs.fchmodSync(descriptor, mode);
    if (owner) fs.fchownSync(descriptor, owner.uid, owner.gid);
    if (mtimeMs !== undefined) fs.futimesSync(descriptor, Date.now() / 1000, mtimeMs / 1000);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
  return temp;
}

/** Replaces a file that nobody else writes to, in one step. */
export function writeDurably(path: string, state: FileState): void {
  const temp = stage(path, state);
  retryWhileOpen(() => fs.renameSync(temp, path));
}

const OPEN_ELSEWHERE = ['EPERM', 'EACCES', 'EBUSY'];
const PAUSES_MS = [10, 20, 50, 100, 200, 500, 1_000, 1_000];

/** Windows refuses to replace or remove a file while an editor, an indexer or a virus scanner has it open. */
export function retryWhileOpen(act: () => void): void {
  for (const pause of [...PAUSES_MS, 0]) {
    try {
      act();
      return;
    } catch (error) {
      if (process.platform !== 'win32' || !OPEN_ELSEWHERE.includes(errorCode(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  throw Object.assign(new Error('still open'), { code: 'EBUSY' });
}

/** Makes the names in a directory survive a power cut. Windows has no such call, and no need of one. */
export function syncDir(dir: string): void {
  if (process.platform === 'win32') return;
  const descriptor = fs.openSync(dir, 'r');
  try {
    fs.fsyncSync(descriptor);
  } catch (error) {
    // Some network file systems cannot sync a directory.
    if (errorCode(error) !== 'EINVAL') throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}
