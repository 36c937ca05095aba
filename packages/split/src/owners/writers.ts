import { unique } from '@memfleet/files';
import { type Agent, dirIdentityOf, type Fleet, wasAtPlaceOf, wasMadeFor } from '@memfleet/model';
import { type Memory, pathInStore, readRecord, type Store, UNSORTED_FOLDER } from '@memfleet/store';
import type { Claim } from '../claims.ts';
import type { Home } from '../homes.ts';
import type { OwnerVerdict } from './decide.ts';

/**
 * Works out which of today's agents really wrote a memory. A session is attributed only by its launch dir, which an
 * earlier agent may have had.
 */
export function writersIn(fleet: Fleet, store: Store, claim: Claim | undefined, homes: Home[]) {
  const { files } = fleet;
  const isSplit = readRecord(files, store.dir);
  // In a clone all directories are new, so their age shows nothing. A copied agent that shares this store may well have
  // written to it.
  const isAgeUnknown = (agent: Agent) =>
    claim?.owner &&
    claim.users.includes(agent) &&
    !wasMadeFor(fleet, claim.owner, store.dir) &&
    !wasAtPlaceOf(fleet, agent, store.dir);
  // An agent cannot have written anything before its directory existed, or in a store that it never used. That was an
  // earlier agent in the same directory.
  const existsSince = new Map(
    homes
      .filter(({ agent }) => !isAgeUnknown(agent))
      .filter(({ agent, predecessor }) => predecessor || (claim?.owner && claim.owner !== agent))
      .map(({ agent }) => [agent, dirIdentityOf(fleet, agent).born]),
  );
  const earlierAgents = new Map(
    homes.map(({ agent, predecessor }) => [
      agent,
      // Several agents may have started there. In one agent's own store, that agent is by far the likeliest writer.
      claim?.owner && (claim.owner === agent || wasAtPlaceOf(fleet, agent, store.dir))
        ? claim.owner
        : homes.find(({ dir }) => dir === predecessor)?.agent,
    ]),
  );
  const nonUsers = new Set(
    homes
      .filter(({ dir, sources }) => claim?.owner && ![dir, ...sources].includes(store.dir))
      .map(({ agent }) => agent),
  );
  const couldHaveWritten = (agent: Agent, { file }: Memory, { writtenAt }: OwnerVerdict) => {
    if (nonUsers.has(agent)) return false;
    const time = writtenAt?.get(agent) || (file && files.stat(pathInStore(store.dir, file))?.mtimeMs);
    return !time || Math.floor(existsSince.get(agent) ?? 0) <= time;
  };

  return (memory: Memory, found: OwnerVerdict): Agent[] => {
    // An unsorted copy has its line in that folder's own index, and its sessions were considered when it was copied.
    if (isSplit && memory.id.startsWith(`${UNSORTED_FOLDER}/`)) return [];
    return unique(
      found.owners.flatMap((agent) =>
        couldHaveWritten(agent, memory, found) ? agent : (earlierAgents.get(agent) ?? []),
      ),
    );
  };
}
