import { basename, dirname, join } from 'node:path';
import {
  decode,
  diskView,
  type FileView,
  groupBy,
  isInside,
  listOf,
  MemfleetError,
  memoize,
  portablePath,
  selfAndAncestors,
  unique,
} from '@memfleet/base/files';
import { dispossessedOf, type Fleet, keeperOf, sightingOf, storeOf } from '@memfleet/model';
import { AGENT_MOVED, type Sighting, STORE_GIVEN } from '@memfleet/model/store';
import { storeNamedIn } from '../log/named-store.ts';
import {
  type Change,
  type Journal,
  type JournalEntry,
  type Note,
  Overlay,
  type Plan,
} from '../plan/index.ts';
import { fleetAt, type UndoOptions } from './options.ts';
import { withPaths } from './relocate.ts';

/**
 * The operation of changing one agent's files. Its path is the agent's directory, and its detail `store` is the store
 * as that agent's settings spell it.
 */
const AGENT_DIR = 'agent-dir';

const storeNamedAt = (files: FileView, dir: string): string | undefined =>
  ['settings.local.json', 'settings.json']
    .map((name) => join(dir, '.claude', name))
    .map((file) => (files.stat(file)?.kind === 'file' ? files.read(file) : undefined))
    .map(storeNamedIn)
    .find(Boolean);

/** The directories below the root that hold these changes and name a store, with that store. */
function agentDirsIn(files: FileView, root: string, changes: Change[]): [dir: string, store: string][] {
  const parents = unique(changes.map(({ path }) => dirname(path))).filter((dir) => isInside(root, dir));
  return unique(parents.flatMap(selfAndAncestors))
    .filter((dir) => dir !== root && isInside(root, dir))
    .flatMap((dir): [string, string][] => {
      const store = storeNamedAt(files, dir);
      return store ? [[dir, store]] : [];
    });
}

/** Records whose files a plan changes, so that its undo finds them wherever that agent is by then. */
export function withAgentDirs(plan: Plan): Plan {
  const { root, changes, operations = [] } = plan;
  const after = new Overlay(diskView(), changes);
  const storesIn = memoize((parent: string) =>
    groupBy(after.list(parent), ({ name }) => storeNamedAt(after, join(parent, name))),
  );
  const dirs = agentDirsIn(after, root, changes)
    // A copy of an agent names the same store, so the store would identify neither.
    .filter(([dir, store]) => storesIn(dirname(dir)).get(store)?.length === 1)
    .map(([path, store]) => ({ kind: AGENT_DIR, path, details: { store } }));
  return { ...plan, operations: [...operations, ...dirs] };
}

/**
 * Maps each agent directory in a journal to its store. An older journal has no `AGENT_DIR` operations, so the settings
 * that it wrote are read too.
 */
function agentDirsOf({ operations = [], changes }: Journal, root: string): Map<string, string> {
  const settings = changes.filter(({ path, after }) => after && basename(dirname(path)) === '.claude');
  const written = agentDirsIn(new Overlay(diskView(), settings), root, settings).filter(([dir, store]) =>
    settings.some(({ path, after }) => isInside(dir, path) && after && decode(after.bytes).includes(store)),
  );
  const recorded = operations.flatMap(({ kind, path, details }): [string, string][] =>
    kind === AGENT_DIR && details?.store ? [[path, details.store]] : [],
  );
  const isOnlyNamer = ([, store]: [string, string]) =>
    written.filter(([, other]) => other === store).length === 1;
  return new Map([...written.filter(isOnlyNamer), ...recorded]);
}

/** Moves each agent's paths in a journal to the directory that names its store today. */
export function followAgents(
  { status }: JournalEntry,
  journal: Journal,
  root: string,
  options: UndoOptions,
): { journal: Journal; notes: Note[]; released: Sighting[] } {
  const dirs = agentDirsOf(journal, root);
  const given = (journal.operations ?? []).flatMap(({ kind, details }) =>
    kind === STORE_GIVEN && details?.store ? details.store : [],
  );
  // An apply or undo that was cut short has left the settings half done.
  const fleet = status === 'applied' && dirs.size + given.length > 0 ? fleetAt(root, options) : undefined;
  if (!fleet) return { journal, notes: [], released: [] };

  const launchers = fleet.agents.filter(({ isRoot, settingsFile }) => !isRoot && !settingsFile);
  const namers = groupBy(launchers, ({ dir }) => storeNamedAt(fleet.files, dir));
  const moved = new Map<string, string>();
  const gone: string[] = [];
  // The agent may be gone although a stray file keeps its directory in place.
  const isEmptied = (dir: string) => {
    const written = journal.changes.filter(({ path, after }) => after && isInside(dir, path));
    const hasLostAll =
      written.some(({ before }) => before) && !written.some(({ path }) => fleet.files.stat(path));
    return hasLostAll || !fleet.files.stat(dir);
  };
  // The agent may be gone although a pull has put its settings back.
  const hasLostInstructions = (dir: string) =>
    journal.changes.some(
      ({ path, before, after }) =>
        path === join(dir, 'CLAUDE.md') && before && after && !fleet.files.stat(path),
    );
  for (const [dir, named] of dirs) {
    const users = namers.get(named) ?? [];
    const store = users[0] && storeOf(fleet, users[0]);
    const keeper = store ? keeperOf(fleet, store, users) : undefined;
    if (!store && hasLostInstructions(dir)) {
      gone.push(dir);
      continue;
    }
    // The directory still names the store but is not an agent, such as a template copied from one. Its paths stay as
    // they are.
    if (storeNamedAt(fleet.files, dir) === named && !users.some((user) => user.dir === dir)) continue;
    const original = store && keeper?.dir !== dir && dispossessedOf(fleet, store);
    if (original && original.dir === dir && !options.force)
      throw new MemfleetError(`only a copy of ${original.name} still names this store`, {
        code: 'needs-answer',
        file: store,
        nextStep: `Put ${original.name}'s settings back, or move the copy out of the repo, and undo again.`,
      });
    if (keeper) moved.set(dir, keeper.dir);
    else if (store)
      throw new MemfleetError(
        `${listOf(users.map(({ name }) => name))} name this store, and the records do not show whose it is`,
        {
          code: 'needs-answer',
          file: store,
          nextStep:
            'Say so with `memfleet split --keep-store <agent>`. Then undo that split, and this change.',
        },
      );
    else if (isEmptied(dir) || (storeNamedAt(fleet.files, dir) ?? named) !== named) gone.push(dir);
  }

  const agentDirOf = (path: string) => selfAndAncestors(path).find((dir) => dirs.has(dir)) ?? '';
  // The files of a renamed agent that has gone must not land on another that has its old directory.
  const isRenameOfGone = gone.length > 0 && journal.operations?.some(({ kind }) => kind === AGENT_MOVED);
  const isTaken = ({ path, after }: Change) =>
    isRenameOfGone && !after && launchers.some(({ dir }) => isInside(dir, path));
  const changes = journal.changes.filter(
    (change) => !gone.includes(agentDirOf(change.path)) && !isTaken(change),
  );
  const operations = journal.operations?.filter(({ path }) => !gone.includes(agentDirOf(path)));
  return {
    journal: withPaths({ ...journal, changes, operations }, (path) => {
      const dir = agentDirOf(path);
      return moved.has(dir) ? join(moved.get(dir) as string, path.slice(dir.length)) : path;
    }),
    notes: gone.map((dir) => ({
      level: 'info',
      message: `The agent that was in ${portablePath(root, dir)} has gone, so nothing is undone there.`,
    })),
    released: given.flatMap((store) => releaseOf(fleet, store, journal)),
  };
}

/**
 * Records which agent the undo takes a store from. Afterwards no settings name the store, so only this record lets the
 * agent get it back.
 */
function releaseOf(fleet: Fleet, store: string, { newDirs }: Journal): Sighting[] {
  const users = fleet.agents.filter((agent) => storeOf(fleet, agent) === store);
  const keeper = keeperOf(fleet, store, users);
  // The undo removes an agent that the change created, so that agent needs no record.
  return keeper && !newDirs.some(({ path }) => path === keeper.dir)
    ? [{ ...sightingOf(fleet, keeper, store), isReleased: true }]
    : [];
}
