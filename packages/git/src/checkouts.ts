import { basename, dirname, join, resolve } from 'node:path';
import { type FileView, memoize, memoizeWeakly, pathIn, readText } from '@memfleet/files';

const gitRoots = memoizeWeakly((files: FileView) => {
  const rootOf: (dir: string) => string | undefined = memoize((dir: string) => {
    if (files.stat(pathIn(dir, '.git'))) return dir;
    return dirname(dir) === dir ? undefined : rootOf(dirname(dir));
  });
  return rootOf;
});

/** The top of the nearest checkout. */
export const gitRootOf = (files: FileView, dir: string): string | undefined => gitRoots(files)(dir);

/** For a worktree, the checkout that it was made from. For any other checkout, itself. */
function mainCheckoutOf(files: FileView, gitRoot: string): string {
  const gitDir = /^gitdir: (.+)/.exec(readText(files, pathIn(gitRoot, '.git')) ?? '')?.[1]?.trim();
  const commonDir = gitDir && readText(files, resolve(gitRoot, gitDir, 'commondir'))?.trim();
  if (!gitDir || !commonDir) return gitRoot;
  const shared = files.realPath(resolve(gitRoot, gitDir, commonDir));
  return basename(shared) === '.git' ? dirname(shared) : shared;
}

/** The directory whose name the client files memory and approvals under. */
export function projectDirOf(files: FileView, launchDir: string): string {
  const gitRoot = gitRootOf(files, launchDir);
  return gitRoot ? mainCheckouts(files)(gitRoot) : launchDir;
}

const mainCheckouts = memoizeWeakly((files: FileView) =>
  memoize((gitRoot: string) => mainCheckoutOf(files, gitRoot)),
);

/** The main checkout and each of its worktrees. */
export function checkoutsOf(files: FileView, root: string): string[] {
  const main = projectDirOf(files, root);
  const records = join(main, '.git', 'worktrees');
  const worktrees = files.list(records).flatMap(({ name }) => {
    const gitFile = readText(files, join(records, name, 'gitdir'))?.trim();
    return gitFile ? [dirname(resolve(records, name, gitFile))] : [];
  });
  return [...new Set([root, main, ...worktrees])];
}
