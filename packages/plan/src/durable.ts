import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, sha256 } from '@memfleet/files';
import type { FileState } from './plan.ts';

/** Predictable, so that an undo can clear up after a run that was killed. */
export const tempPathFor = (path: string): string =>
  join(dirname(path), `.memfleet-${sha256(path).slice(0, 12)}.tmp`);

/**
 * Replaces a file in one step, once all its bytes are on disk. write-file-atomic and atomically both accept a
 * short write, so on a full disk they would put half a file in place of a whole one.
 */
export function writeDurably(path: string, { bytes, mode, mtimeMs }: FileState): void {
  const temp = tempPathFor(path);
  const replaced = fs.statSync(path, { throwIfNoEntry: false });
  fs.rmSync(temp, { force: true });
  const descriptor = fs.openSync(temp, 'wx', mode);
  try {
    fs.writeFileSync(descriptor, bytes);
    fs.fchmodSync(descriptor, mode);
    if (replaced && process.getuid?.() === 0) fs.fchownSync(descriptor, replaced.uid, replaced.gid);
    if (mtimeMs !== undefined) fs.futimesSync(descriptor, Date.now() / 1000, mtimeMs / 1000);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
  fs.renameSync(temp, path);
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
