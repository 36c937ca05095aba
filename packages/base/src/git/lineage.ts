import { join } from 'node:path';
import { gitDirOf } from './checkouts.ts';
import { type GitHost, inertGit } from './inert-git.ts';

/** The root commit, which is the same in every full clone. Undefined in an empty repo, and in a shallow clone. */
export function firstCommitOf(machine: GitHost, dir: string): string | undefined {
  if (isShallow(machine, dir)) return undefined;
  return inertGit(machine, dir)('rev-list', '--max-parents=0', '--first-parent', 'HEAD')?.trim() || undefined;
}

/** Whether the repo at `dir` may have this commit. Always true in a shallow clone, which lacks part of the history. */
export const mayHaveCommit = (machine: GitHost, dir: string, commit: string): boolean =>
  isShallow(machine, dir) || inertGit(machine, dir)('cat-file', '-e', commit) !== undefined;

export function isShallow({ files }: GitHost, dir: string): boolean {
  const gitDir = gitDirOf(files, dir);
  return gitDir !== undefined && files.stat(join(gitDir, 'shallow')) !== undefined;
}
