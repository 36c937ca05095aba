import { basename, posix } from 'node:path';
import { portablePath, unique } from '@memfleet/base/files';
import { inertGit } from '@memfleet/base/git';
import {
  type Agent,
  type Fleet,
  hasMark,
  labelOf,
  mainRootOf,
  ownSettingsFile,
  sightingsOf,
} from '@memfleet/model';
import { everNamedBy } from './named-before.ts';

/** How many commits are checked at each end of the reflog. */
const MOST_COMMITS = 25;

/**
 * Whether this checkout was ever at a commit where the agent existed without its store, and so read the common store.
 * False for a fresh clone, or for an agent that arrived by a pull with its store. True where git cannot tell.
 */
export function wasCheckedOutUnsplit(fleet: Fleet, agent: Agent, store: string): boolean {
  const { commits, hasAgent, namesStore } = reflogOf(fleet, agent, store);
  const known = commits.some(hasAgent) ? commits.filter(hasAgent) : commits;
  return known.length === 0 || !known.every(namesStore);
}

/** Whether git has left the agent with no store of its own since that time, as by a visit to an older branch. */
export function wasTakenOffSince(
  fleet: Fleet,
  { agent, dir: store, predecessors }: { agent: Agent; dir: string; predecessors: string[] },
  time: number,
): boolean {
  if ((fleet.files.stat(ownSettingsFile(fleet, agent).path)?.mtimeMs ?? 0) < time) return false;
  // Settings that were never committed had to be discarded before git could bring the present ones.
  const wasDiscarded = (earlier: string) =>
    sightingsOf(fleet, earlier).some((seen) => hasMark(fleet, agent, seen)) &&
    !everNamedBy(fleet, agent).includes(earlier);
  if (sightingsOf(fleet, store).length === 0 && predecessors.some(wasDiscarded)) return true;
  const { moves, hasAgent, namesAnyStore } = reflogOf(fleet, agent, store);
  return moves
    .slice(0, MOST_COMMITS - 1)
    .some(
      ({ commit, second }, at) =>
        second * 1_000 > time &&
        hasAgent(commit) &&
        !namesAnyStore(commit) &&
        namesAnyStore(moves[at + 1]?.commit ?? commit),
    );
}

/** Where this checkout's HEAD has been, the newest first, and what those commits had. */
function reflogOf(fleet: Fleet, agent: Agent, store: string) {
  const git = inertGit(fleet, mainRootOf(fleet));
  const reflog = git('reflog', 'show', '--format=%H %gd', '--date=unix', 'HEAD') ?? '';
  const moves = [...reflog.matchAll(/^(\w+) .*\{(\d+)\}$/gm)].map(([, commit = '', second]) => ({
    commit,
    second: Number(second),
  }));
  const visited = unique(moves.map(({ commit }) => commit));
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
  // Another branch may have had a split of its own.
  const namesAnyStore = (commit: string) =>
    namesStore(commit) ||
    settings.some((line) => line.startsWith(`${commit}:${posix.join(dir, '.claude')}/`));
  return { moves, commits, hasAgent, namesStore, namesAnyStore };
}
