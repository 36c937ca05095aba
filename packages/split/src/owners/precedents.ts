import { groupBy, unique } from '@memfleet/files';
import { type Agent, birthOf, type Fleet, placeOf } from '@memfleet/model';
import {
  hasSameFile,
  type Memory,
  noteOf,
  pathInStore,
  readRecord,
  type Store,
  versionOf,
} from '@memfleet/store';
import { sessionsStartedIn } from '@memfleet/transcripts';
import type { Home } from '../homes.ts';
import type { Source } from '../sources.ts';
import type { Verdict } from './decide.ts';

const EARLIER = 'decided in an earlier split';

/**
 * Weighs what the sessions say of a memory against what earlier splits recorded. Sessions are known only by where they
 * started, and say nothing of what the user has decided since.
 */
export function precedentsIn(fleet: Fleet, store: Store, { claim }: Source, homes: Home[]) {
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
  const stayer = claim?.owner ?? claim?.keeper;
  const isOthers = othersMemories(fleet, store, claim);

  // What was written before an agent's directory existed is the work of another that started there.
  const latecomers = new Map(
    homes
      .filter(({ agent, predecessor }) => predecessor || (claim?.owner && claim.owner !== agent))
      .map(({ agent }) => [agent, birthOf(fleet, agent).born]),
  );
  const couldHaveWritten = (agent: Agent, { file }: Memory) =>
    !file || (latecomers.get(agent) ?? 0) <= (files.stat(pathInStore(store.dir, file))?.mtimeMs ?? 0);

  return (memory: Memory, found: Verdict): Verdict => {
    const held = holdings.get(memory.id) ?? [];
    const decided = (owners: Agent[]): Verdict => ({
      owners: unique(owners),
      evidence: 'assigned',
      because: EARLIER,
      isSettled: true,
    });
    const writers = found.owners.filter((agent) => couldHaveWritten(agent, memory));
    const holders = held.map(({ agent }) => agent);

    const waiting = record?.settled.get(memory.id)?.map((place) => byPlace.get(place) ?? stayer);
    if (waiting?.every(Boolean)) return decided([...(waiting as Agent[]), ...holders]);
    // Format 1 recorded no decision. What it handed out and left here had another owner.
    if (stayer && held.some(({ receipt }) => !receipt.sent)) return decided([stayer, ...holders, ...writers]);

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
    // An undo has put it back, and its owner still has it.
    const former = held.find(
      ({ receipt }) => receipt.isMoved && hasSameFile(versionOf(store, memory), receipt.sent),
    );
    if (former) return { owners: [former.agent], evidence: 'assigned', because: EARLIER };
    return found.owners.length > 0
      ? { owners: [], evidence: 'none', because: 'an earlier agent in that directory wrote it' }
      : found;
  };
}

/** For a store that another project uses too. */
function othersMemories(fleet: Fleet, store: Store, claim: Source['claim']): (memory: Memory) => boolean {
  const [other, user] = [claim?.otherProject, claim?.users[0]];
  if (!other || !user) return () => false;
  const sessions = sessionsStartedIn(fleet, { configDir: user.configDir, dir: other.root });
  const [first] =
    other.through === 'setting' ? (readRecord(fleet.files, store.dir)?.sources.values() ?? []) : [];
  return (memory) =>
    sessions.has(noteOf(store, memory)?.originSessionId ?? '') ||
    Boolean(first && (first.given.has(memory.id) || memory.id.startsWith('unsorted/')));
}
