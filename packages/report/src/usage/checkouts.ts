import { join, relative } from 'node:path';
import { isInside, memoize, memoizeWeakly, selfAndAncestors, unique, uniqueBy } from '@memfleet/base/files';
import { checkoutsOf, inertGit } from '@memfleet/base/git';
import { contextOf, defaultMemoryDir, type Fleet } from '@memfleet/model';
import { openingOf, sessionsOfLostDirs } from '@memfleet/model/transcripts';

const DEFAULT_STORE = /[/\\]projects[/\\][^/\\]+[/\\]memory[/\\]/;

/** Git forgets a removed worktree. Its sessions are recognised by this repo's memory store or, failing that, its commits. */
export const removedWorktreesOf = memoizeWeakly((fleet: Fleet): string[] => {
  const { files, root, agents } = fleet;
  const checkouts = checkoutsOf(files, root);
  const stores = agents.flatMap((agent) => [
    contextOf(fleet, agent).memory.dir,
    defaultMemoryDir(fleet, agent),
  ]);
  const hasCommit = memoize(
    (commit: string) => inertGit(fleet, root)('cat-file', '-t', commit)?.trim() === 'commit',
  );
  const lost = unique(agents.map(({ configDir }) => configDir))
    .flatMap((configDir) => sessionsOfLostDirs(files, configDir))
    .filter(({ dir }) => !checkouts.some((checkout) => isInside(checkout, dir)));
  return uniqueBy(lost, ({ dir }) => dir).flatMap(({ dir, file }) => {
    const { isWorktree, systemPrompt, gitSnapshot, given } = openingOf(files)(file);
    if (!isWorktree) return [];
    const prompt = systemPrompt.join('\n');
    // The snapshot's oldest commit, since the branch's own commits may have been squashed away.
    const commit = /^([\da-f]{7,}) .*(?![\s\S])/m.exec(gitSnapshot.trim())?.[1];
    const isOurs =
      stores.some((store) => prompt.includes(store)) ||
      (!DEFAULT_STORE.test(prompt) && commit !== undefined && hasCommit(commit));
    if (!isOurs) return [];
    // The session may have begun in a subfolder, and the worktree's parent may be gone too.
    const isHere = (top: string, path: string) => files.stat(join(root, relative(top, path)));
    const isTop = (top: string) => {
      const own = given.filter(({ path }) => isInside(top, path));
      return isHere(top, dir) && (own.length === 0 || own.some(({ path }) => isHere(top, path)));
    };
    return selfAndAncestors(dir).findLast((top) => !files.stat(top) && isTop(top)) ?? dir;
  });
});

/** Maps a path in any worktree to the same path in this checkout, so that a file's costs add up across worktrees. */
export function pathInRepo({ files, root }: Fleet, removed: string[]): (path: string) => string {
  const checkouts = [...checkoutsOf(files, root), ...removed].sort((a, b) => b.length - a.length);
  return memoize((path: string) => {
    const checkout = checkouts.find((dir) => isInside(dir, path));
    return checkout
      ? join(root, relative(checkout, path).replace(/^\.claude[/\\]worktrees[/\\][^/\\]+/, '.'))
      : path;
  });
}
