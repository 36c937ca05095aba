import { basename, posix } from 'node:path';
import { portablePath, unique } from '@memfleet/base/files';
import { inertGit } from '@memfleet/base/git';
import { type Agent, type Fleet, labelOf, mainRootOf } from '@memfleet/model';

/** How many commits are checked at each end of the reflog. */
const MOST_COMMITS = 25;

/**
 * Whether this checkout was ever at a commit where the agent existed without its store, and so read the common store.
 * False for a fresh clone, or for an agent that arrived by a pull with its store. True where git cannot tell.
 */
export function wasCheckedOutUnsplit(fleet: Fleet, agent: Agent, store: string): boolean {
  const git = inertGit(fleet, mainRootOf(fleet));
  const visited = unique(git('reflog', 'show', '--format=%H', 'HEAD')?.match(/\w+/g) ?? []);
  const commits = unique([...visited.slice(0, MOST_COMMITS), ...visited.slice(-MOST_COMMITS)]);
  const grep = (...args: string[]) =>
    (commits.length > 0 && git('grep', '--no-textconv', '-z', ...args)) || '';
  const settings = grep('-F', '-e', 'autoMemoryDirectory', ...commits, '--', '*settings*.json').split('\n');
  const instructions = new Set(grep('-l', '-e', '', ...commits, '--', '*CLAUDE.md').split('\0'));

  const dir = portablePath(fleet.root, agent.dir);
  const hasAgent = (commit: string) =>
    [dir, posix.join(dir, '..', labelOf(store))].some((one) =>
      instructions.has(`${commit}:${posix.join(one, 'CLAUDE.md')}`),
    );
  const namesStore = (commit: string) =>
    settings.some((line) => line.startsWith(commit) && line.includes(`/${basename(store)}"`));
  const known = commits.some(hasAgent) ? commits.filter(hasAgent) : commits;
  return known.length === 0 || !known.every(namesStore);
}
