import { foldName, isDir, truePath } from '@memfleet/base/files';
import { isTracked } from '@memfleet/base/git';
import { ownSettingsFile } from '../context/settings.ts';
import type { Agent, Fleet } from '../fleet/types.ts';
import { readLedger, readRecord } from '../store/index.ts';
import { isInOurFolder, keyOfStore } from './default-stores.ts';
import { placeOf, storeOf } from './identity.ts';
import { bornAt, guessedSighting, hasMark, isIn, labelOf, recordedAt, sightingsOf } from './sightings.ts';

/**
 * Which of the agents that name a store keeps it. Of several, that is the agent on record. Undefined if none is on
 * record, if git tracks only the others, or if the recorded agent's directory seems to have been replaced.
 */
export function keeperOf(fleet: Fleet, store: string, users: Agent[]): Agent | undefined {
  if (users.length === 1) return users[0];
  const seen = sightingsOf(fleet, store).at(-1);
  const recorded = users.find((agent) =>
    seen
      ? placeOf(fleet, agent) === seen.place
      : // Format 1 has only the store's name.
        readRecord(fleet.files, store) && foldName(labelOf(store)) === foldName(agent.name),
  );
  if (!recorded) return undefined;
  // A sighting in another checkout says nothing about agents that exist only in this checkout.
  const hasUnseenUser =
    seen &&
    seen.project.checkout !== truePath(fleet.files, fleet.root) &&
    users.some((agent) => !isIn(fleet, agent, seen.project.checkout)) &&
    isDir(fleet.files, seen.project.checkout);
  if (hasUnseenUser) return undefined;
  // The tracked agent may be the recorded one, renamed by a pull. A new store for it would be pushed to every clone.
  const isInGit = (agent: Agent) => isTracked(fleet, ownSettingsFile(fleet, agent).path);
  if (!isInGit(recorded) && users.some((agent) => isInGit(agent) && !hadOtherStore(fleet, agent)))
    return undefined;
  const isInDoubt = seen?.mark
    ? !hasMark(fleet, recorded, seen)
    : bornAt(fleet, recorded, seen?.project.checkout) >
      (recordedAt(fleet, store) ?? Number.POSITIVE_INFINITY);
  return isInDoubt ? undefined : recorded;
}

/** Whether memfleet made this store, and it is now this agent's. */
export function wasMadeFor(fleet: Fleet, agent: Agent, store: string): boolean {
  if (!readRecord(fleet.files, store)) return false;
  const users = fleet.agents.filter((one) => storeOf(fleet, one) === store);
  return keeperOf(fleet, store, users) === agent;
}

/** The agent that a store was made for, if that agent has lost its settings and only a copy of it still names the store. */
export function dispossessedOf(fleet: Fleet, store: string): Agent | undefined {
  const seen = sightingsOf(fleet, store).at(-1);
  // A fresh clone has no sighting, and only the store's name says whom it was made for.
  const { place } = seen ?? guessedSighting(fleet, store);
  const agent = fleet.agents.find((one) => placeOf(fleet, one) === place);
  const hasLostIt = agent && !agent.isRoot && keyOfStore(storeOf(fleet, agent));
  if (!hasLostIt) return undefined;
  const isIt = seen
    ? seen.isReleased || hasMark(fleet, agent, seen)
    : isInOurFolder(fleet.files, agent, store);
  return isIt ? agent : undefined;
}

/** Whether this agent had a store of its own until an undo, which shows that it is a separate agent. */
function hadOtherStore(fleet: Fleet, agent: Agent): boolean {
  const { sightings } = readLedger(fleet.files, fleet.environment.stateDir);
  return [...sightings.values()].flat().some((seen) => seen.isReleased && hasMark(fleet, agent, seen));
}
