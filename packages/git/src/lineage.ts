import { join } from 'node:path';
import { projectDirOf } from './checkouts.ts';
import { inertGit, type Machine } from './inert-git.ts';

/** Every full clone of a repo has the same one. Undefined before the first commit, and in a shallow clone. */
export function firstCommitOf(machine: Machine, dir: string): string | undefined {
  if (isShallow(machine, dir)) return undefined;
  return inertGit(machine, dir)('rev-list', '--max-parents=0', '--first-parent', 'HEAD')?.trim() || undefined;
}

/** Whether the repo at `dir` may have this commit. A shallow clone cannot say that it has not. */
export const mayHaveCommit = (machine: Machine, dir: string, commit: string): boolean =>
  isShallow(machine, dir) || inertGit(machine, dir)('cat-file', '-e', commit) !== undefined;

const isShallow = ({ files }: Machine, dir: string) =>
  files.stat(join(projectDirOf(files, dir), '.git', 'shallow')) !== undefined;
