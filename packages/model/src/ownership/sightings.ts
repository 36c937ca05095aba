import { basename, join, relative } from 'node:path';
import type { Agent, Fleet } from '../fleet/types.ts';
import { RECORD_NAME, readLedger, readRecordUnlessDamaged, type Sighting } from '../store/index.ts';
import { mainRootOf, ownDirOf, placeOf } from './identity.ts';
import { projectOf } from './project.ts';

/** Where a store's agent has been seen on this machine, oldest first. */
export function sightingsOf({ files, environment }: Fleet, store: string): Sighting[] {
  const seen = readLedger(files, environment.stateDir).sightings.get(store) ?? [];
  const owner = readRecordUnlessDamaged(files, store)?.owner;
  // The ledger lacks what an older memfleet recorded, or one with another state directory.
  if (!owner || seen.some(({ place }) => place === owner.place)) return seen;
  const { project, place, mark, formerPlaces = [] } = owner;
  const former = formerPlaces.map((one) => ({ store, project, place: one }));
  return [...former, ...seen, { store, project, place, mark }];
}

export function sightingOf(fleet: Fleet, agent: Agent, store: string): Sighting {
  const mark = markIn(fleet, agent, mainRootOf(fleet));
  return { store, project: projectOf(fleet), place: placeOf(fleet, agent), mark };
}

/** The name that a store's agent had when the store was made. */
export const labelOf = (store: string): string => basename(store).replace(/-[0-9a-f]{8}(?:-added)?$/, '');

/** Whether `agent add` made the store with its agent. The name tells every machine that the agent has had no other store. */
export const wasAddedWithAgent = (store: string): boolean => /-[0-9a-f]{8}-added$/.test(store);

/** When memfleet last wrote a store's record. */
export const recordedAt = ({ files }: Fleet, dir: string): number | undefined =>
  files.stat(join(dir, RECORD_NAME))?.mtimeMs;

const statIn = (fleet: Fleet, agent: Agent, checkout: string) =>
  fleet.files.stat(join(checkout, relative(fleet.root, ownDirOf(fleet, agent))));

/**
 * A directory's mark is its birth time and inode. `mv` keeps both and `cp` does not. git may do either, so a mark is
 * only a hint.
 */
function markIn(fleet: Fleet, agent: Agent, checkout: string): string | undefined {
  const stat = agent.isRoot || agent.settingsFile ? undefined : statIn(fleet, agent, checkout);
  // A directory that exists only in a plan has no inode.
  return stat?.inode === undefined ? undefined : `${stat.birthtimeMs}:${stat.inode}`;
}

/**
 * Whether the agent's directory has a sighting's mark. A clone's directories are all new, so the checkout of the
 * sighting is tried too.
 */
export const hasMark = (fleet: Fleet, agent: Agent, { mark, project }: Sighting): boolean =>
  mark !== undefined &&
  [mainRootOf(fleet), project.checkout].some((root) => markIn(fleet, agent, root) === mark);

/** When the agent's directory was made: in `checkout`, else in the main checkout, else here. Zero if none has it. */
export const bornAt = (fleet: Fleet, agent: Agent, checkout = mainRootOf(fleet)): number =>
  [checkout, mainRootOf(fleet), fleet.root].map((root) => statIn(fleet, agent, root)).find(Boolean)
    ?.birthtimeMs ?? 0;

/**
 * A stand-in for a store with no sighting on this machine. The store's name is the only hint of where its agent was.
 */
export function guessedSighting(fleet: Fleet, store: string): Sighting {
  const namesake = fleet.agents.find(({ name }) => name === labelOf(store));
  return { store, project: projectOf(fleet), place: namesake ? placeOf(fleet, namesake) : labelOf(store) };
}

export const isIn = (fleet: Fleet, agent: Agent, checkout: string): boolean =>
  statIn(fleet, agent, checkout) !== undefined;
