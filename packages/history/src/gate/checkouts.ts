import { basename, dirname, join, relative } from 'node:path';
import { decode, isDir, isInside, truePath, unique, unlessUnreadable } from '@memfleet/base/files';
import { checkoutIdOf, checkoutsOf, familyOf, gitRootOf } from '@memfleet/base/git';
import {
  dirsWithKey,
  type Fleet,
  keyOfStore,
  kinshipWith,
  loadFleet,
  projectOf,
  sightingsOf,
} from '@memfleet/model';
import { projectKey } from '@memfleet/model/claude-code';
import { MANIFEST_NAME } from '@memfleet/model/hook-script';
import { claimsIn } from '../log/history-dirs.ts';
import { allReadersOf } from './readers.ts';

/** A worktree, a copy or a clone on this machine. */
export interface OtherCheckout {
  fleet: Fleet;
  /** False for a project that was made from this one, or from the same template. */
  isSameProject: boolean;
  /**
   * False if neither checkout has an origin. The other may then be a copy of this project, or a second project from the
   * same template.
   */
  isSure: boolean;
}

/** The files of a launch dir that can name a store. */
const NAMERS = ['settings.json', 'settings.local.json', join('memfleet', MANIFEST_NAME)];

/**
 * The other checkouts on this machine in which an agent is given one of these stores. Unreadable checkouts are skipped.
 */
export function checkoutsUsing(fleet: Fleet, stores: string[]): OtherCheckout[] {
  const { files, root, environment } = fleet;
  const outside = stores.filter((dir) => !isInside(root, dir) && basename(dirname(dir)) !== 'agent-memory');
  if (outside.length === 0) return [];
  const worktrees = checkoutsOf(files, root).map((dir) => truePath(files, dir));
  const family = familyOf(checkoutIdOf(files, root));
  const isCopy = (dir: string) =>
    worktrees.includes(dir) || (family !== undefined && family === familyOf(checkoutIdOf(files, dir)));
  const keys = outside.map(keyOfStore);
  const mayUse = (dir: string) =>
    isCopy(dir) || keys.includes(projectKey(dir)) || namesAny(fleet, dir, outside);

  return unique([...worktrees, ...projectsKnown(fleet, outside)])
    .filter((dir) => dir !== truePath(files, root))
    .flatMap(
      (dir) =>
        unlessUnreadable(() => {
          const other = isDir(files, dir) && mayUse(dir) && loadFleet({ dir, environment, files });
          if (!other || other.root !== dir) return undefined;
          const given = allReadersOf(other).flatMap((reader) => reader.stores.map((store) => store.dir));
          if (!given.some((store) => outside.includes(store))) return undefined;
          const project = projectOf(other);
          const isSameProject =
            (isCopy(dir) && project.origin === projectOf(fleet).origin) ||
            kinshipWith(fleet, project) === 'same';
          return {
            fleet: other,
            isSameProject,
            isSure: !isSameProject || isCopy(dir) || Boolean(project.origin ?? projectOf(fleet).origin),
          };
        }) ?? [],
    );
}

/** Nothing records a `cp -a` or a clone. So this looks beside the project, and wherever memfleet or Claude Code has run. */
function projectsKnown(fleet: Fleet, stores: string[]): string[] {
  const { files, root, environment } = fleet;
  const namesIn = (dir: string) => (unlessUnreadable(() => files.list(dir)) ?? []).map(({ name }) => name);
  const own = new Set(fleet.agents.map(({ dir }) => projectKey(dir)));
  const launched = namesIn(join(environment.configDir, 'projects'))
    .filter((key) => !own.has(key))
    .flatMap((key) => unlessUnreadable(() => dirsWithKey(files, key)) ?? []);
  const dirs = [
    ...namesIn(dirname(root)).map((name) => join(dirname(root), name)),
    ...[...claimsIn(environment.stateDir).values()].map((claim) => claim.root),
    ...stores.flatMap((store) => sightingsOf(fleet, store).map(({ project }) => project.checkout)),
    ...launched.map((dir) => unlessUnreadable(() => gitRootOf(files, dir)) ?? dir),
  ];
  return unique(dirs).flatMap((dir) => unlessUnreadable(() => truePath(files, dir)) ?? []);
}

/** Loading a fleet is slow. So this first reads the settings in `dir`, in the folders where this fleet has its agents. */
function namesAny({ files, root, agents }: Fleet, dir: string, stores: string[]): boolean {
  const names = unique(stores.map((store) => keyOfStore(store) ?? basename(dirname(store))));
  const parents = unique(agents.flatMap((agent) => (agent.dir === root ? [] : dirname(agent.dir))))
    .filter((parent) => isInside(root, parent))
    .map((parent) => join(dir, relative(root, parent)));
  const launchDirs = [...parents, join(dir, 'agents')].flatMap((parent) =>
    files.list(parent).map(({ name }) => join(parent, name)),
  );
  return unique([dir, ...launchDirs])
    .filter((one) => isDir(files, join(one, '.claude')))
    .flatMap((one) => NAMERS.map((name) => join(one, '.claude', name)))
    .some((file) => {
      const bytes = files.stat(file)?.kind === 'file' ? files.read(file) : undefined;
      return bytes && names.some((name) => decode(bytes).includes(`/${name}/`));
    });
}
