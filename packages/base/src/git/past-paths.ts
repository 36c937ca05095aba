import { join, posix } from 'node:path';
import { groupBy, isInside, memoize, portablePath, unique, unlessUnreadable } from '../files/index.ts';
import { gitRootOf } from './checkouts.ts';
import type { Repo } from './ignored.ts';
import { inertGitWithInput } from './inert-git.ts';
import { isShallow } from './lineage.ts';
import { removalsIn, STATUS } from './status.ts';

/** How many commits of the first-parent history are searched. */
export const MOST_COMMITS = 5_000;
/** git tries each pathspec on each entry of each tree. With more than this many, passing none is quicker. */
const MOST_PATHSPECS = 24;
/** git's similarity score, in percent. Below it, what git calls a rename may be an unrelated file. */
const SURE_SIMILARITY = 90;

export const LOG = [
  ...['log', '--first-parent', '--diff-merges=first-parent', '--root', '--no-follow'],
  ...['--no-ext-diff', '--no-textconv', '--no-show-signature', '--no-color', '--ignore-missing'],
];
const LOG_OF_PATHS = ['--literal-pathspecs', ...LOG];
const NAMES = ['--name-status', '-z', '--format=%x01%h %cs'];

/** How a path left the repo. */
export interface Departure {
  /** As `1a2b3c4, 2026-01-31`. Undefined for a change that is not committed. */
  commit: string | undefined;
  /** The last commit that had it. */
  lastIn?: string;
  /** Where it is now, after any number of renames. */
  to?: string;
  /** The rename is certain. For a directory, all the files that moved went to the same new directory. */
  isPlain?: boolean;
  /** No rename was found, and git had all that it needs to find one. */
  isDeleted?: boolean;
}

export interface Past {
  /** Undefined for a path that git never tracked, or still does. */
  departureOf(path: string): Departure | undefined;
  /** Why some of the history could not be read. */
  limit?: 'no-git' | 'shallow' | 'long';
}

interface Change {
  status: string;
  path: string;
  to?: string;
  commit: string | undefined;
  /** How many commits before HEAD. It is -1 for a change that is not committed. */
  age: number;
}

/**
 * What became of missing files and directories. A first run of git finds those that were ever tracked. Finding renames
 * is slow, so a second run happens only if there are any, and goes back only to the oldest removal.
 */
export function pastOf(repo: Repo, missing: string[]): Past {
  const checkout = gitRootOf(repo.files, repo.root);
  const nameOf = (path: string) => (checkout && isInside(checkout, path) ? portablePath(checkout, path) : '');
  const names = unique(missing)
    .map(nameOf)
    .filter((name) => /^[^\0\r\n]+$/.test(name));
  if (!checkout || names.length === 0) return { departureOf: () => undefined };
  const git = inertGitWithInput(repo, checkout);
  const exists = (name: string) => Boolean(unlessUnreadable(() => repo.files.stat(join(checkout, name))));

  const topmostMissing = (name: string): string =>
    exists(posix.dirname(name)) ? name : topmostMissing(posix.dirname(name));
  const pathspecs = pathspecsFor(unique(names.map(topmostMissing)));
  const walk = git(
    [...LOG_OF_PATHS, ...NAMES, '--no-renames', '--sparse', `-n${MOST_COMMITS + 1}`, '--stdin'],
    ['HEAD', ...(pathspecs ? ['--', ...pathspecs] : []), ''].join('\n'),
  );
  if (walk === undefined) return { departureOf: () => undefined, limit: 'no-git' };
  const commits = walk.split('\x01').slice(1);
  const limit = isShallow(repo, checkout) ? 'shallow' : commits.length > MOST_COMMITS ? 'long' : undefined;
  const uncommitted = removalsIn(git(STATUS) ?? '').map(
    (removal): Change => ({ ...removal, status: removal.to ? 'R' : 'D', commit: undefined, age: -1 }),
  );
  // Usually none of the paths was ever tracked. The deletions alone show that, without parsing the whole log.
  const deleted = [...walk.matchAll(/\0\n?D\0([^\0]+)/g)].map(([, path = '']) => ({ path }));
  if (lastChangesBelow(names, [...uncommitted, ...deleted]).size === 0)
    return { departureOf: () => undefined, limit };

  const ages = new Map(commits.map((commit, age) => [headerOf(commit), age]));
  const lastChanges = lastChangesBelow(names, [...uncommitted, ...changesIn(walk, ages)]);
  // A missing file whose last change is no removal is still tracked, as in a sparse checkout.
  const gone = new Map([...lastChanges].filter(([, own]) => own.every(({ status }) => /^[DR]/.test(status))));

  const removals = memoize<void, Map<string, Change[]> | undefined>(() => {
    const oldest = [...gone.values()].reduce((age, [last]) => Math.max(age, last?.age ?? -1), -1);
    const range = ['HEAD', `^HEAD~${oldest + 1}`, '--'];
    const log = oldest < 0 ? '' : git([...LOG, ...NAMES, '-M', '-l1000', '--diff-filter=DR', ...range]);
    return log === undefined ? log : groupBy([...uncommitted, ...changesIn(log, ages)], ({ path }) => path);
  });
  const follow = (path: string, since: number): Departure | undefined => {
    const change = removals()
      ?.get(path)
      ?.findLast(({ age }) => age <= since);
    if (!change?.to) return change && { commit: change.commit, isDeleted: true };
    const { status, to, commit, age } = change;
    const isPlain =
      Number(status.slice(1) || 100) >= SURE_SIMILARITY || posix.basename(to) === posix.basename(path);
    const later = follow(to, age - 1);
    if (later?.to || !exists(to)) return later && { ...later, isPlain: isPlain && later.isPlain };
    return { commit, to, isPlain: isPlain && !later };
  };

  return {
    limit,
    departureOf: memoize((path: string) => {
      const name = nameOf(path);
      const [last, ...earlier] = gone.get(name) ?? [];
      if (!last) return undefined;
      const own = [last, ...earlier.filter(({ age }) => age === last.age)];
      const departures = own.map(({ path: file, age }) => ({
        file,
        commit: last.commit,
        ...follow(file, age),
      }));
      const { to, ...rest } =
        last.path === name ? (departures[0] as FileDeparture) : departureOfDirectory(name, departures);
      return {
        commit: rest.commit,
        lastIn: `HEAD~${last.age + 1}`,
        isPlain: rest.isPlain,
        isDeleted: rest.isDeleted,
        to: to && join(checkout, to),
      };
    }),
  };
}

/** The names, or their folders if they are too many. Undefined if those are too many as well. */
function pathspecsFor(names: string[]): string[] | undefined {
  const folders = unique(names.map((name) => (name.includes('/') ? posix.dirname(name) : name)));
  return [names, folders].find(({ length }) => length <= MOST_PATHSPECS);
}

type FileDeparture = Departure & { file: string };

/** A directory counts as renamed if at least half of its last files moved to the same new directory. */
function departureOfDirectory(dir: string, departures: FileDeparture[]): Departure {
  const newDirOf = ({ file, to }: FileDeparture) => {
    const below = file.slice(dir.length);
    return to?.endsWith(below) ? to.slice(0, -below.length) : undefined;
  };
  const groups = [...groupBy(departures, newDirOf)].filter(([to]) => to);
  const [to, moved = []] = groups.find(([, own]) => own.length * 2 >= departures.length) ?? [];
  const commit = (moved[0] ?? departures[0])?.commit;
  return {
    commit,
    to,
    isPlain: groups.length === 1,
    isDeleted: departures.every(({ isDeleted }) => isDeleted),
  };
}

/** For each name, the last change of each file at or below it, newest first. */
function lastChangesBelow<Item extends { path: string }>(
  names: string[],
  changes: Item[],
): Map<string, Item[]> {
  const [asked, seen, found] = [new Set(names), new Set<string>(), new Map<string, Item[]>()];
  for (const change of changes) {
    const { path } = change;
    if (seen.has(path)) continue;
    seen.add(path);
    for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
      const name = path.slice(0, end);
      if (!asked.has(name)) continue;
      const known = found.get(name);
      if (known) known.push(change);
      else found.set(name, [change]);
    }
  }
  return found;
}

const headerOf = (commit: string) => commit.slice(0, commit.indexOf('\0'));

function changesIn(log: string, ages: Map<string, number>): Change[] {
  const changes: Change[] = [];
  for (const text of log.split('\x01').slice(1)) {
    const [header = '', ...fields] = text.split('\0');
    const [commit, age] = [header.replace(' ', ', '), ages.get(header) ?? 0];
    for (let at = 0; at + 1 < fields.length; ) {
      const [status, path] = [(fields[at++] as string).trim(), fields[at++] as string];
      changes.push({ status, path, to: status.startsWith('R') ? fields[at++] : undefined, commit, age });
    }
  }
  return changes;
}

/** The renames of the files with this name, newest first. It finds them even if the old path is in use again. */
export function renamesOfFiles(repo: Repo, name: string): { from: string; to: string }[] {
  const checkout = gitRootOf(repo.files, repo.root);
  if (!checkout) return [];
  const git = inertGitWithInput(repo, checkout);
  const range = ['HEAD', `^HEAD~${MOST_COMMITS}`, '--', `:(glob)**/${name}`];
  const log = git([...LOG, ...NAMES, '-M', '--diff-filter=R', ...range]) ?? '';
  const committed = changesIn(log, new Map());
  return [...removalsIn(git(STATUS) ?? ''), ...committed].flatMap(({ path, to }) =>
    to && posix.basename(to) === name ? { from: join(checkout, path), to: join(checkout, to) } : [],
  );
}

/** The text of a file in a commit. Undefined if it is not there. */
export function textInCommit(repo: Repo, commit: string, file: string): string | undefined {
  const checkout = gitRootOf(repo.files, repo.root);
  if (!checkout || !isInside(checkout, file)) return undefined;
  return inertGitWithInput(repo, checkout)(['cat-file', 'blob', `${commit}:${portablePath(checkout, file)}`]);
}

/** The lines that the latest commits have put into these files, or taken out. */
export function changedLinesOf(repo: Repo, paths: string[]): string {
  const checkout = gitRootOf(repo.files, repo.root);
  const names = checkout
    ? paths.filter((path) => isInside(checkout, path)).map((path) => portablePath(checkout, path))
    : [];
  if (!checkout || names.length === 0) return '';
  const range = ['HEAD', `^HEAD~${MOST_COMMITS}`, '--', ...names];
  const git = inertGitWithInput(repo, checkout);
  const log = git([...LOG_OF_PATHS, '--format=', '--patch', '--unified=0', '--no-renames', ...range]);
  return log?.match(/(?<=^[-+])(?![-+]{2} ).*/gm)?.join('\n') ?? '';
}
