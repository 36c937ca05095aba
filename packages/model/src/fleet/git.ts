import { basename, dirname, join, resolve } from 'node:path';
import { type FileView, readText, selfAndAncestors } from '@memfleet/files';

/** The top of the nearest checkout. */
export function gitRootOf(files: FileView, dir: string): string | undefined {
  return selfAndAncestors(dir).find((candidate) => files.stat(join(candidate, '.git')));
}

/** For a worktree, the checkout that it was made from. Any other checkout is its own. */
export function mainCheckoutOf(files: FileView, gitRoot: string): string {
  const gitDir = /^gitdir: (.+)/.exec(readText(files, join(gitRoot, '.git')) ?? '')?.[1]?.trim();
  const commonDir = gitDir && readText(files, resolve(gitRoot, gitDir, 'commondir'))?.trim();
  if (!gitDir || !commonDir) return gitRoot;
  const shared = files.realPath(resolve(gitRoot, gitDir, commonDir));
  return basename(shared) === '.git' ? dirname(shared) : shared;
}

/** The directory whose name the client files memory and approvals under. */
export function projectDirOf(files: FileView, launchDir: string): string {
  const gitRoot = gitRootOf(files, launchDir);
  return gitRoot ? mainCheckoutOf(files, gitRoot) : launchDir;
}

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
