import { join } from 'node:path';
import {
  diskView,
  type FileView,
  isInside,
  truePath,
  unique,
  uniqueBy,
  unlessUnreadable,
} from '@memfleet/base/files';
import { gitRootOf, projectDirOf } from '@memfleet/base/git';
import { projectKey } from '../claude-code/index.ts';
import type { Environment } from '../environment.ts';
import { findRoot, loadFleet } from '../fleet/load.ts';
import type { Fleet } from '../fleet/types.ts';
import { dirsWithKey } from '../ownership/default-stores.ts';
import { readLedger, readRecordUnlessDamaged } from '../store/index.ts';
import { keyFoldersOf, mayExist } from './launch-dirs.ts';
import { isProjectOfItsOwn } from './nesting.ts';

/** A store outside its project, and where that project was when the store was made. */
export interface KnownStore {
  dir: string;
  /** Null if no record says. */
  project: string | null;
  isProjectGone: boolean;
}

export interface Machine {
  /** The root of each project, with a repo's worktrees counted once. A root may be unreadable. */
  roots: string[];
  /** The default stores, and those that a split has made. */
  stores: KnownStore[];
}

/** The projects that Claude Code has run in, or has a store for. */
export function findProjects(environment: Environment): Machine {
  const files = diskView();
  const folders = keyFoldersOf(files, environment);
  const made = storesMadeBySplit(files, environment);
  const dirs = unique([...folders, ...made].flatMap((one) => one.dirs)).filter((dir) => mayExist(files, dir));
  const roots = uniqueBy(
    dirs.map((dir) => rootAround(files, dir)),
    (root) => unlessUnreadable(() => projectDirOf(files, root)) ?? root,
  ).sort();
  const defaults = folders.map(({ key, dirs: own }) => ({
    dir: join(environment.configDir, 'projects', key, 'memory'),
    dirs: own,
  }));
  const agentDirs = roots.flatMap((root) =>
    roots.some((other) => other !== root && isInside(root, other)) ? agentDirsOf(root, environment) : [],
  );
  return {
    roots: roots.filter((root) => !agentDirs.includes(root)),
    stores: uniqueBy(
      [...defaults, ...made].map(({ dir, dirs: own }) => ({
        dir: unlessUnreadable(() => truePath(files, dir)) ?? dir,
        project: own.find((one) => mayExist(files, one)) ?? own[0] ?? null,
        isProjectGone: !own.some((one) => mayExist(files, one)),
      })),
      ({ dir }) => dir,
    ),
  };
}

/** The project, as `findProjects` would name it, of a session that was started in `dir`. */
export function projectAround(environment: Environment, dir: string): string {
  const root = rootAround(diskView(), dir);
  const owner = findProjects(environment).roots.find(
    (other) => other !== root && isInside(other, root) && agentDirsOf(other, environment).includes(root),
  );
  return owner ?? root;
}

/** The projects in folders below a fleet, which its commands do not cover. Quick, since it reads no record. */
export function projectsBelow({ files, root, environment, agents }: Fleet): string[] {
  const start = projectKey(join(root, 'x')).slice(0, -1);
  const own = new Set([root, ...agents.map(({ dir }) => dir)]);
  // Each key costs a search of the disk, and a large fleet has one for every agent.
  const ownKeys = new Set([...own].map((dir) => projectKey(dir)));
  const find = () =>
    files
      .list(join(environment.configDir, 'projects'))
      .filter(({ name }) => name.startsWith(start) && !ownKeys.has(name))
      .flatMap(({ name }) => dirsWithKey(files, name, root))
      .map((dir) => projectDirOf(files, dir));
  return unique(unlessUnreadable(find) ?? []).filter((dir) => isInside(root, dir) && !own.has(dir));
}

/** Gives `dir` itself if it cannot be read, so that the error is reported when the project is loaded. */
function rootAround(files: FileView, dir: string): string {
  const find = () => {
    const main = projectDirOf(files, files.realPath(dir));
    // The worktrees of a bare repository have no main checkout.
    return findRoot(files, gitRootOf(files, main) === main ? main : dir);
  };
  return unlessUnreadable(find) ?? dir;
}

/** An agent's directory may look like a project of its own: outside git, or as a repo under `agents/`. */
const agentDirsOf = (root: string, environment: Environment): string[] =>
  unlessUnreadable(() => {
    const fleet = loadFleet({ dir: root, environment });
    return fleet.agents.flatMap((agent) =>
      agent.dir === root || isProjectOfItsOwn(fleet, agent) ? [] : agent.dir,
    );
  }) ?? [];

/** A project that was split may have no default store. A shared store records no project, so it takes its siblings'. */
function storesMadeBySplit(files: FileView, { configDir, stateDir }: Environment) {
  const foldersIn = (dir: string) =>
    (unlessUnreadable(() => files.list(dir)) ?? []).flatMap(({ name, kind }) =>
      kind === 'dir' && name !== '_retired' ? join(dir, name) : [],
    );
  const checkoutOf = (dir: string) => readRecordUnlessDamaged(files, dir)?.owner?.project.checkout ?? [];
  const recorded = foldersIn(join(configDir, 'memfleet'))
    .map(foldersIn)
    .flatMap((stores) => {
      const dirs = unique(stores.flatMap(checkoutOf));
      return stores.map((dir) => ({ dir, dirs }));
    });
  // Only the ledger knows the stores that `--memory-root` put elsewhere.
  const sighted = [...(unlessUnreadable(() => readLedger(files, stateDir))?.sightings ?? [])].map(
    ([dir, seen]) => ({ dir, dirs: unique(seen.map(({ project }) => project.checkout).reverse()) }),
  );
  return [...sighted, ...recorded];
}
