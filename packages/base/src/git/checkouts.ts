import { basename, dirname, join, resolve } from 'node:path';
import { type FileView, memoize, memoizeWeakly, pathIn, readText } from '../files/index.ts';

const gitRoots = memoizeWeakly((files: FileView) => {
  const rootOf: (dir: string) => string | undefined = memoize((dir: string) => {
    if (files.stat(pathIn(dir, '.git'))) return dir;
    return dirname(dir) === dir ? undefined : rootOf(dirname(dir));
  });
  return rootOf;
});

/** The top of the nearest checkout. */
export const gitRootOf = (files: FileView, dir: string): string | undefined => gitRoots(files)(dir);

/** The directory that a checkout's `.git` file leads to. */
function linkedGitDirOf(files: FileView, gitRoot: string): string | undefined {
  const gitDir = /^gitdir: (.+)/.exec(readText(files, pathIn(gitRoot, '.git')) ?? '')?.[1]?.trim();
  return gitDir ? resolve(gitRoot, gitDir) : undefined;
}

/** The git directory that a linked worktree shares with its main checkout. */
function commonGitDirOf(files: FileView, gitRoot: string): string | undefined {
  const gitDir = linkedGitDirOf(files, gitRoot);
  const commonDir = gitDir && readText(files, join(gitDir, 'commondir'))?.trim();
  return gitDir && commonDir ? files.realPath(resolve(gitDir, commonDir)) : undefined;
}

/** The git directory of the checkout around `dir`, which is the same for all its worktrees. */
export function gitDirOf(files: FileView, dir: string): string | undefined {
  const gitRoot = gitRootOf(files, dir);
  if (!gitRoot) return undefined;
  const gitDir = commonGitDirOf(files, gitRoot) ?? linkedGitDirOf(files, gitRoot) ?? join(gitRoot, '.git');
  return files.stat(join(gitDir, 'HEAD')) ? files.realPath(gitDir) : undefined;
}

/** For a worktree, the checkout that it was made from. For any other checkout, itself. */
function mainCheckoutOf(files: FileView, gitRoot: string): string {
  const common = commonGitDirOf(files, gitRoot);
  if (!common) return gitRoot;
  return basename(common) === '.git' ? dirname(common) : common;
}

/** The main checkout or, outside git, the launch dir. The client keeps memory and approvals under this path. */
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
  // The main checkout may be a bare repository, or keep its git directory elsewhere.
  const records = join(gitDirOf(files, root) ?? join(main, '.git'), 'worktrees');
  const worktrees = files.list(records).flatMap(({ name }) => {
    const gitFile = readText(files, join(records, name, 'gitdir'))?.trim();
    return gitFile ? [dirname(resolve(records, name, gitFile))] : [];
  });
  return [...new Set([root, main, ...worktrees])];
}

/** The file with a checkout's id. Being in the git directory, it moves with the checkout and is never cloned. */
export const ID_NAME = 'memfleet-id';

export const idIn = (files: FileView, gitDir: string | undefined): string | undefined =>
  gitDir && /^[\w-]{36}/.exec(readText(files, join(gitDir, ID_NAME)) ?? '')?.[0];

/** A `cp -a` copy of a checkout gets an id of its own, which keeps this part of the original's. */
export const familyOf = (id: string | undefined): string | undefined => id?.slice(0, 24);

/** The id that memfleet's first change gave the checkout around `dir`. */
export const checkoutIdOf = (files: FileView, dir: string): string | undefined =>
  idIn(files, gitDirOf(files, dir));
