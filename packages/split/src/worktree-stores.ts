import { join, relative } from 'node:path';
import { isDir, memoizeWeakly } from '@memfleet/base/files';
import { checkoutsOf, gitRootOf, inertGit, projectDirOf } from '@memfleet/base/git';
import { dirsWithClientFiles, type Fleet } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import type { Memory, Store } from '@memfleet/model/store';

/** The possible launch dirs of the other worktrees, each with its counterpart here. None if this is itself a worktree. */
export const dirsInWorktrees = memoizeWeakly((fleet: Fleet): { dir: string; here: string }[] => {
  const { files, root } = fleet;
  const main = projectDirOf(files, root);
  if (gitRootOf(files, root) !== main) return [];
  return checkoutsOf(files, main)
    .filter((checkout) => checkout !== main)
    .map((checkout) => join(checkout, relative(main, root)))
    .filter((top) => isDir(files, top))
    .flatMap((top) =>
      [top, ...dirsWithClientFiles({ ...fleet, root: top })].map((dir) => ({
        dir,
        here: join(root, relative(top, dir)),
      })),
    );
});

/**
 * For a store that another worktree's branch tracks, the memories that no commit has: the others come with a merge, or
 * were deleted on purpose. Undefined for any other store.
 */
export function uncommittedIn(fleet: Fleet, { dir, memories }: Store): Memory[] | undefined {
  if (gitRootOf(fleet.files, dir) === gitRootOf(fleet.files, fleet.root)) return undefined;
  const git = inertGit(fleet, dir);
  const tracked = git('ls-tree', '-r', '-z', '--name-only', 'HEAD', '.');
  // If git cannot answer, only an `agent-memory-local` store is known to be uncommitted.
  if (tracked === undefined) return dir.includes('agent-memory-local') ? undefined : [];
  if (tracked === '') return undefined;
  const changed = git('ls-files', '-z', '--modified', '.')?.split('\0') ?? [];
  const index = git('cat-file', 'blob', `HEAD:./${INDEX_NAME}`)?.replaceAll('\r', '') ?? '';
  return memories.filter(({ file, entries }) =>
    file
      ? changed.includes(file) || !tracked.split('\0').includes(file)
      : entries.some(({ text }) => !index.includes(text.replaceAll('\r', '').trim())),
  );
}
