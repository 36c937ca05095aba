import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { diskView, fileError, selfAndAncestors, unique } from '@memfleet/base/files';
import { syncDir } from './durable.ts';
import { moveBack } from './move-back.ts';
import { makeDir, ownershipFor } from './ownership.ts';
import { actionOf, type Change } from './plan.ts';
import { swap } from './swap.ts';

export interface NewDir {
  path: string;
  private: boolean;
}

export type Progress = (done: number, total: number) => void;

/** The directories that the changes need and that do not exist, parents first. */
export function missingDirs(changes: readonly Change[]): NewDir[] {
  const disk = diskView();
  const dirs = new Map<string, boolean>();
  for (const change of changes.filter(({ after }) => after)) {
    const absent = selfAndAncestors(dirname(change.path)).filter((dir) => !disk.stat(dir));
    for (const dir of absent.reverse()) dirs.set(dir, dirs.get(dir) || change.private);
  }
  return [...dirs].map(([path, isPrivate]) => ({ path, private: isPrivate }));
}

/** Creates, then edits, then removes, each stage on disk before the next: a copy always precedes a removal. */
export async function execute(
  changes: readonly Change[],
  historyDir: string,
  onProgress?: Progress,
  copies: ReadonlyMap<Change, Change> = new Map(),
): Promise<void> {
  // When run as root, the owner of the history dir in the user's home shows who should own new files.
  const user = ownershipFor(historyDir);
  const dirs = missingDirs(changes);
  for (const dir of dirs) attempt(dir.path, () => makeDir(dir.path, dir.private ? 0o700 : 0o777, user));

  let done = 0;
  const moved = new Set<Change>();
  let touched = dirs.map(({ path }) => path);
  for (const action of ['create', 'edit', 'remove']) {
    for (const change of changes.filter((candidate) => actionOf(candidate) === action)) {
      const copy = copies.get(change);
      if (copy && attempt(change.path, () => moveBack(change, copy))) moved.add(copy);
      else if (!moved.has(change)) attempt(change.path, () => swap(change, user));
      touched.push(change.path);
      onProgress?.(++done, changes.length);
      // Lets the lock renew itself and a progress bar draw.
      await setImmediate();
    }
    for (const dir of unique(touched.map(dirname))) attempt(dir, () => syncDir(dir));
    touched = [];
  }
}

/** Removes the directories, from `dir` down, that hold no file. One that cannot go does no harm. */
export function prune(dir: string): void {
  try {
    for (const entry of fs.readdirSync(dir, { withFileTypes: true }))
      if (entry.isDirectory()) prune(join(dir, entry.name));
    fs.rmdirSync(dir);
  } catch {}
}

export function attempt<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw fileError('write it', path, error);
  }
}
