import fs from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { diskView, fileError, MemfleetError, selfAndAncestors, unique } from '@memfleet/files';
import { syncDir, writeDurably } from './durable.ts';
import { actionOf, type Change, sameBytes } from './plan.ts';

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

/** Stops unless the file is still what the plan was made from. */
export function assertUnchanged(change: Change): void {
  const disk = diskView();
  if (disk.realPath(change.path) === change.path && sameBytes(disk.read(change.path), change.before?.bytes))
    return;
  throw new MemfleetError('changed after the plan was made, perhaps by a running agent', {
    code: 'changed-meanwhile',
    file: change.path,
    nextStep: 'Run the command again for a plan that includes the change.',
  });
}

/** Creates, then edits, then removes, each stage on disk before the next: a copy always precedes a removal. */
export async function execute(changes: readonly Change[], onProgress?: Progress): Promise<void> {
  const dirs = missingDirs(changes);
  for (const dir of dirs)
    attempt(dir.path, () => fs.mkdirSync(dir.path, { mode: dir.private ? 0o700 : 0o777 }));

  let done = 0;
  let touched = dirs.map(({ path }) => path);
  for (const action of ['create', 'edit', 'remove']) {
    for (const change of changes.filter((candidate) => actionOf(candidate) === action)) {
      const { path, after } = change;
      assertUnchanged(change);
      attempt(path, () => (after ? writeDurably(path, after) : fs.unlinkSync(path)));
      touched.push(path);
      onProgress?.(++done, changes.length);
      // Lets the lock renew itself and a progress bar draw.
      await setImmediate();
    }
    for (const dir of unique(touched.map(dirname))) attempt(dir, () => syncDir(dir));
    touched = [];
  }
}

export function attempt<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw fileError('write it', path, error);
  }
}
