import { basename, dirname, join, posix } from 'node:path';
import { unique } from '@memfleet/base/files';
import { checkoutsUsing } from '@memfleet/history';
import {
  type Agent,
  type Fleet,
  keyOfStore,
  kinshipWith,
  labelOf,
  placeOf,
  ROOT_PLACE,
  sightingsOf,
  storeOf,
} from '@memfleet/model';
import { type Pairing, readLedger, readRecord } from '@memfleet/model/store';
import { storesNamedBefore } from './named-before.ts';
import type { StoreFolders } from './new-stores.ts';
import { type Answers, whoseWasIt } from './questions.ts';
import { mayHaveHad, ownsMemories } from './released.ts';
import { formerNamesOf, hasComeFrom } from './renamed-by-git.ts';

// Two machines or two branches may each split one agent, and give it different stores. Nothing but the user can tell
// that from a new agent with an old name, so the answer is asked for once and kept in the ledger.

interface Planned {
  agent: Agent;
  /** Its own store after the split. */
  dir: string;
  /** This split has just decided who the agent is. */
  isNew: boolean;
}

const namesOf = (fleet: Fleet, store: string) => [
  labelOf(store),
  ...sightingsOf(fleet, store).map(({ place }) => posix.basename(place)),
];

/** The stores that no agent names, and whose agent had one of this agent's present or former names, also by git. */
export function namesakesOf(fleet: Fleet, folders: StoreFolders, agent: Agent, store: string): string[] {
  const names = [
    ...namesOf(fleet, store),
    posix.basename(placeOf(fleet, agent)),
    ...formerNamesOf(fleet, agent),
  ];
  return folders
    .freeFor(agent)
    .filter(
      (seen) =>
        namesOf(fleet, seen.store).some((name) => names.includes(name)) ||
        hasComeFrom(fleet, agent, seen.place),
    )
    .map((seen) => seen.store);
}

/** Whether every sighting of the store is in this project. */
export const isSeenOnlyHere = (fleet: Fleet, store: string): boolean =>
  sightingsOf(fleet, store).every(({ project }) => kinshipWith(fleet, project) === 'same');

/** Whether another checkout, which is surely this project's, uses the store. */
export const isUsedBySameProject = (fleet: Fleet, store: string): boolean =>
  checkoutsUsing(fleet, [store]).some(({ isSameProject, isSure }) => isSameProject && isSure);

/**
 * The other stores that the root's settings have named. A main-only root names the default store of one path in every
 * clone, and only git's history may show that.
 */
function rootsStores(fleet: Fleet, root: Agent): string[] {
  const { files, environment } = fleet;
  const projects = join(root.configDir, 'projects');
  const seen = [...readLedger(files, environment.stateDir).sightings].flatMap(([dir, all]) =>
    all.at(-1)?.place === ROOT_PLACE && !basename(dir).startsWith('_') ? dir : [],
  );
  const hasOnlyMemory = (dir: string) => String(files.list(dir).map(({ name }) => name)) === 'memory';
  const isUnused = (dir: string) => !fleet.agents.some((agent) => storeOf(fleet, agent) === dir);
  // A store with sessions beside it belongs to a checkout on this machine, which may be another project's.
  const named = (files.list(projects).length > 0 ? storesNamedBefore(fleet, root) : []).filter(
    (dir) =>
      keyOfStore(dir) && isUnused(dir) && (hasOnlyMemory(dirname(dir)) || isUsedBySameProject(fleet, dir)),
  );
  return unique([...seen.filter(isUnused), ...named]).filter((dir) => isSeenOnlyHere(fleet, dir));
}

/** For each of these agents: which of the stores that nobody names are its own too, and which are known not to be. */
export function pairingsOf(
  fleet: Fleet,
  folders: StoreFolders,
  planned: Planned[],
  { formerStores }: Answers,
): Map<Agent, Pairing[]> {
  const ledger = readLedger(fleet.files, fleet.environment.stateDir);
  const open = new Map<string, Agent[]>();
  const all = planned.map(({ agent, dir, isNew }) => {
    const free = agent.isRoot ? rootsStores(fleet, agent) : folders.freeFor(agent).map(({ store }) => store);
    const candidates = agent.isRoot ? free : namesakesOf(fleet, folders, agent, dir);
    const pairings = free.flatMap((stray): Pairing[] => {
      const stores = [dir, stray];
      const known = ledger.pairings.findLast((one) => stores.every((store) => one.stores.includes(store)));
      const isAnswered =
        formerStores.has(stray) && (formerStores.get(stray) === agent || candidates.includes(stray));
      if (isAnswered) return [{ stores, isSame: formerStores.get(stray) === agent }];
      if (known) return [known];
      if (!candidates.includes(stray) || !ownsMemories(fleet, stray) || !fleet.selected.includes(agent))
        return [];
      if (agent.isRoot && ledger.sightings.has(stray)) return [{ stores, isSame: true }];
      // A store with a record and no sighting is from an older memfleet, whose split already treated it as another
      // agent's.
      const isOld = readRecord(fleet.files, stray) && !ledger.sightings.has(stray);
      const isNewcomer =
        isNew &&
        !folders.freeFor(agent).some((seen) => seen.store === stray && mayHaveHad(fleet, agent, seen));
      if (!agent.isRoot && (isOld || isNewcomer)) return [{ stores, isSame: false }];
      open.set(stray, [...(open.get(stray) ?? []), agent]);
      return [];
    });
    return [agent, pairings] as const;
  });
  const claimed = all.flatMap(([, pairings]) =>
    pairings.flatMap(({ stores, isSame }) => (isSame ? stores : [])),
  );
  for (const [stray, agents] of open) if (!claimed.includes(stray)) throw whoseWasIt(stray, agents);
  return new Map(all);
}
