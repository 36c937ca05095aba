import { groupBy, unique } from '@memfleet/files';
import { type Agent, type Fleet, placeOf } from '@memfleet/model';
import { type Memory, noteOf, readRecord, type Store, UNSORTED_FOLDER } from '@memfleet/store';
import { sessionsStartedIn } from '@memfleet/transcripts';
import type { StoreLayout } from '../homes.ts';
import type { SourceStore } from '../sources.ts';
import type { OwnerVerdict } from './decide.ts';
import { departedIn, wasMoved } from './departed.ts';
import { writersIn } from './writers.ts';

const EARLIER = 'decided in an earlier split';

/**
 * Combines what the sessions show about a memory with what earlier splits recorded. A session is attributed only by its
 * launch dir, and shows nothing of the user's later decisions.
 */
export function precedentsIn(fleet: Fleet, store: Store, { claim }: SourceStore, layout: StoreLayout) {
  const { homes } = layout;
  const { files } = fleet;
  const record = readRecord(files, store.dir);
  const holdings = groupBy(
    homes.flatMap(({ agent, dir }) =>
      [...(readRecord(files, dir)?.sources.get(store.dir)?.given ?? [])].map(([id, receipt]) => ({
        id,
        agent,
        receipt,
      })),
    ),
    ({ id }) => id,
  );
  const byPlace = new Map(fleet.agents.map((agent) => [placeOf(fleet, agent), agent]));
  const remainingAgent = claim?.owner ?? claim?.keeper;
  const isOthers = othersMemories(fleet, store, claim);
  const writersOf = writersIn(fleet, store, claim, homes);
  const isOfDeparted = departedIn(fleet, store, layout);

  return (memory: Memory, found: OwnerVerdict): OwnerVerdict => {
    const held = holdings.get(memory.id) ?? [];
    const decided = (owners: Agent[]): OwnerVerdict => ({
      owners: unique(owners),
      evidence: 'assigned',
      because: EARLIER,
      isSettled: true,
    });
    const writers = writersOf(memory, found);
    const holders = held.map(({ agent }) => agent);

    const waiting = record?.settled.get(memory.id)?.map((place) => byPlace.get(place) ?? remainingAgent);
    if (waiting?.every(Boolean)) return decided([...(waiting as Agent[]), ...holders]);
    // Format 1 recorded no decisions. If it copied a memory out and also left it here, the agent that stayed was an
    // owner too.
    if (remainingAgent && held.some(({ receipt }) => !receipt.sent))
      return decided([remainingAgent, ...holders, ...writers]);
    // An undo has put it here, from its owner's store.
    const former = held.find(({ receipt }) => wasMoved(store, memory, receipt));
    if (former && !writers.some((agent) => agent === remainingAgent))
      return { owners: [former.agent], evidence: 'assigned', because: EARLIER };
    if (isOfDeparted(memory))
      return {
        owners: [],
        evidence: 'none',
        because: 'it belongs to an agent that has gone',
        isOthers: true,
      };

    if (claim?.owner) {
      const isNewcomers = writers.length > 0 && !writers.includes(claim.owner) && !found.isOnlyEdited;
      if (isNewcomers) return { ...found, owners: writers };
      const because = `it is in ${claim.owner.name}'s own store`;
      return writers.length > 0
        ? { ...found, owners: unique([claim.owner, ...writers]) }
        : { owners: [claim.owner], evidence: 'default', because };
    }
    if (writers.length > 0) return { ...found, owners: writers };
    if (isOthers(memory))
      return { owners: [], evidence: 'none', because: 'it belongs to another project', isOthers: true };
    return found.owners.length > 0
      ? { owners: [], evidence: 'none', because: 'an earlier agent in that directory wrote it' }
      : found;
  };
}

/** In a store that another project uses too, returns a test for that project's memories. */
function othersMemories(
  fleet: Fleet,
  store: Store,
  claim: SourceStore['claim'],
): (memory: Memory) => boolean {
  const [other, user] = [claim?.otherProject, claim?.users[0]];
  if (!other || !user) return () => false;
  const sessions = sessionsStartedIn(fleet, { configDir: user.configDir, dir: other.root });
  const [first] =
    other.through === 'setting' ? (readRecord(fleet.files, store.dir)?.sources.values() ?? []) : [];
  return (memory) =>
    sessions.has(noteOf(store, memory)?.originSessionId ?? '') ||
    Boolean(first && (first.given.has(memory.id) || memory.id.startsWith(`${UNSORTED_FOLDER}/`)));
}
