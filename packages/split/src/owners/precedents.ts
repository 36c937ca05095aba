import { groupBy, unique } from '@memfleet/files';
import { type Agent, birthOf, type Fleet, placeOf, wasAtPlaceOf } from '@memfleet/model';
import {
  hasSameEntries,
  hasSameFile,
  type Memory,
  noteOf,
  pathInStore,
  type Receipt,
  readRecord,
  type Store,
  versionOf,
} from '@memfleet/store';
import { sessionsStartedIn } from '@memfleet/transcripts';
import type { Layout } from '../homes.ts';
import type { Source } from '../sources.ts';
import type { Verdict } from './decide.ts';

const EARLIER = 'decided in an earlier split';

/**
 * Weighs what the sessions say of a memory against what earlier splits recorded. Sessions are known only by where they
 * started, and say nothing of what the user has decided since.
 */
export function precedentsIn(fleet: Fleet, store: Store, { claim }: Source, { homes, folders }: Layout) {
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

  // What was written before an agent's directory existed is the work of another that started there. So is
  // what seems to be its work in a store that it never used.
  const latecomers = new Map(
    homes
      .filter(({ agent, predecessor }) => predecessor || (claim?.owner && claim.owner !== agent))
      .map(({ agent }) => [agent, birthOf(fleet, agent).born]),
  );
  const heirs = new Map(
    homes.map(({ agent, predecessor }) => [
      agent,
      // Several may have started there, and in an agent's own store that one is by far the likeliest.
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

  const departed = unique(unique(homes.map(({ agent }) => agent.configDir)).flatMap(folders.unusedIn))
    .filter((dir) => !homes.some((home) => home.dir === dir))
    .flatMap((dir) => readRecord(files, dir)?.sources.get(store.dir)?.given ?? []);
  // An undo may have put it back under another name.
  const departedVersions = new Set(
    departed.flatMap((given) => [...given.values()].flatMap(({ isMoved, sent }) => (isMoved ? sent : []))),
  );
  const isOfDeparted = (memory: Memory) =>
    departed.some((given) => wasMoved(memory, given.get(memory.id))) ||
    (departedVersions.size > 0 && departedVersions.has(versionOf(store, memory)));
  // A name alone is not enough, since a new memory may have taken it.
  const wasMoved = (memory: Memory, { isMoved, sent }: Receipt = {}) => {
    const version = isMoved && versionOf(store, memory);
    return (
      version && (hasSameFile(version, sent) || (memory.entries.length > 0 && hasSameEntries(version, sent)))
    );
  };

  return (memory: Memory, found: Verdict): Verdict => {
    const held = holdings.get(memory.id) ?? [];
    const decided = (owners: Agent[]): Verdict => ({
      owners: unique(owners),
      evidence: 'assigned',
      because: EARLIER,
      isSettled: true,
    });
    const writers = unique(
      found.owners.flatMap((agent) =>
        couldHaveWritten(agent, memory, found) ? agent : (heirs.get(agent) ?? []),
      ),
    );
    const holders = held.map(({ agent }) => agent);

    const waiting = record?.settled.get(memory.id)?.map((place) => byPlace.get(place) ?? stayer);
    if (waiting?.every(Boolean)) return decided([...(waiting as Agent[]), ...holders]);
    // Format 1 recorded no decision. What it handed out and left here had another owner.
    if (stayer && held.some(({ receipt }) => !receipt.sent)) return decided([stayer, ...holders, ...writers]);
    // An undo has put it here, from its owner's store.
    const former = held.find(({ receipt }) => wasMoved(memory, receipt));
    if (former && !writers.some((agent) => agent === stayer))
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
