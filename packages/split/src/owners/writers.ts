import { unique } from '@memfleet/files';
import { type Agent, dirIdentityOf, type Fleet, wasAtPlaceOf, wasMadeFor } from '@memfleet/model';
import { type Memory, pathInStore, readRecord, type Store, UNSORTED_FOLDER } from '@memfleet/store';
import type { Claim } from '../claims.ts';
import type { Home } from '../homes.ts';
import type { Verdict } from './decide.ts';

/** Sessions are known only by where they started. This tells which of today's agents really wrote a memory. */
export function writersIn(fleet: Fleet, store: Store, claim: Claim | undefined, homes: Home[]) {
  const { files } = fleet;
  const isSplit = readRecord(files, store.dir);
  // In a clone every directory is young, so a copy that shares this store may well have written to it.
  const isAgeUnknown = (agent: Agent) =>
    claim?.owner &&
    claim.users.includes(agent) &&
    !wasMadeFor(fleet, claim.owner, store.dir) &&
    !wasAtPlaceOf(fleet, agent, store.dir);
  // What was written before an agent's directory existed is the work of another that started there. So is
  // what seems to be its work in a store that it never used.
  const latecomers = new Map(
    homes
      .filter(({ agent }) => !isAgeUnknown(agent))
      .filter(({ agent, predecessor }) => predecessor || (claim?.owner && claim.owner !== agent))
      .map(({ agent }) => [agent, dirIdentityOf(fleet, agent).born]),
  );
  const heirs = new Map(
    homes.map(({ agent, predecessor }) => [
      agent,
      // Several agents may have started there. In one agent's own store, that agent is by far the likeliest writer.
      claim?.owner && (claim.owner === agent || wasAtPlaceOf(fleet, agent, store.dir))
        ? claim.owner
        : homes.find(({ dir }) => dir === predecessor)?.agent,
    ]),
  );
  const strangers = new Set(
    homes
      .filter(({ dir, sources }) => claim?.owner && ![dir, ...sources].includes(store.dir))
      .map(({ agent }) => agent),
  );
  const couldHaveWritten = (agent: Agent, { file }: Memory, { writtenAt }: Verdict) => {
    if (strangers.has(agent)) return false;
    const time = writtenAt?.get(agent) || (file && files.stat(pathInStore(store.dir, file))?.mtimeMs);
    return !time || Math.floor(latecomers.get(agent) ?? 0) <= time;
  };

  return (memory: Memory, found: Verdict): Agent[] => {
    // Its line is in that folder's own index, and its sessions were weighed when it was put there.
    if (isSplit && memory.id.startsWith(`${UNSORTED_FOLDER}/`)) return [];
    return unique(
      found.owners.flatMap((agent) =>
        couldHaveWritten(agent, memory, found) ? agent : (heirs.get(agent) ?? []),
      ),
    );
  };
}
