import { basename, dirname } from 'node:path';
import { memoize, unique } from '@memfleet/base/files';
import type { Agent } from '@memfleet/model';
import { type Fleet, keyOfStore } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  idOfEntry,
  type Memory,
  noteOf,
  readLedger,
  readStore,
  type Store,
  versionFrom,
} from '@memfleet/model/store';
import { type Sessions, scanWrites, type WriteScan } from '@memfleet/model/transcripts';
import type { StoreLayout } from '../agent-stores.ts';
import { namesAnAgent, type SplitOptions } from '../options.ts';
import type { SourceStore } from '../sources.ts';
import type { Calibration } from '../suggest/index.ts';
import { SHARED_NAME } from '../unshared.ts';
import { type Assignments, agentsNamed } from './assignments.ts';
import { authorshipOf, isCorrection } from './authorship.ts';
import { decideOwners, type OwnerDecision, type OwnerVerdict } from './decide.ts';
import { precedentsIn } from './precedents.ts';
import { earlierDefaultStores, sessionsOf } from './sessions.ts';
import { spellingsOf, strangersIn } from './strangers.ts';
import { withSuggestions } from './suggestions.ts';

export interface StoreSurvey {
  store: Store;
  source: SourceStore;
  decisions: OwnerDecision[];
  /** Undefined if no suggestions were made. */
  calibration: Calibration | undefined;
  transcripts: WriteScan<Agent>['tally'];
}

/** Who owns each memory of one store. */
export function surveyStore(
  fleet: Fleet,
  source: SourceStore,
  layout: StoreLayout,
  assignments: Assignments,
  options: SplitOptions,
): StoreSurvey {
  const { dir } = source;
  const { agentStores } = layout;
  const store = readStore(fleet.files, dir);
  const sessions = sessionsOf(
    fleet,
    source,
    agentStores,
    source.claim?.otherProject ? [options.from ?? []].flat() : [],
  );
  const scan = options.scans?.get(dir) ?? writesTo(fleet, store, source, sessions, layout, options);
  options.scans?.set(dir, scan);
  const ledger = readLedger(fleet.files, fleet.environment.stateDir);
  const versions = memoize<void, Set<unknown>>(
    () => new Set([...ledger.ownerships.values()].flat().map(({ version }) => version)),
  );
  const arrivals = new Map(
    ledger.arrivals.get(dir)?.flatMap((arrival) => arrival.ids.map((id) => [id, arrival] as const)),
  );
  const authorship = authorshipOf(scan.writes);
  // A line that is corrected gets another id.
  const idsOf = (memory: Memory) => [
    memory.id,
    ...authorship
      .formerLinesOf(memory)
      .flatMap((line) => memory.entries.map((entry) => idOfEntry(entry, line))),
  ];
  const arrivalOf = (memory: Memory) => {
    const arrival = idsOf(memory)
      .map((id) => arrivals.get(id))
      .find(Boolean);
    const origin = arrival && noteOf(store, memory)?.originSessionId;
    // A session here may have used the name again since.
    return origin && (sessions.startOf(origin) ?? 0) > arrival.at ? undefined : arrival;
  };
  // After an undo of `memory share`, moved memories return to their owners. An entry that an agent saved straight to
  // the shared store was meant for all agents.
  const savedForAll = (memory: Memory): OwnerVerdict | undefined =>
    source.wasShared &&
    authorship.ofEntries(memory).length > 0 &&
    !authorship.beforeCorrections(memory).isFirstUnknown
      ? {
          owners: agentStores.map(({ agent }) => agent),
          evidence: 'transcript',
          because: 'it was saved in the shared store',
        }
      : undefined;
  const recorded = decideOwners(store, {
    assigned: (memory) => assignments.verdictOn(dir, memory, !source.claim?.owner) ?? savedForAll(memory),
    weigh: precedentsIn(fleet, store, source, layout),
    authorship,
    sessions,
    arrivedAt: (memory) => arrivalOf(memory)?.at ?? 0,
    isInLedger: (line) => versions().has(versionFrom(undefined, [line])),
  });

  const accept = options.acceptSuggestions ?? false;
  const wantsSuggestions =
    (accept || options.suggest) &&
    agentStores.length > 1 &&
    recorded.some(({ owners }) => owners.length === 0);
  const { decisions, calibration } = wantsSuggestions
    ? withSuggestions(fleet, store, recorded, { agentStores, sessions, accept })
    : { decisions: recorded, calibration: undefined };
  const fallback = fallbackOwner(fleet, source, options);
  const strangersOf = strangersIn(fleet, store, sessions);
  const placed = decisions.map(
    (decision): OwnerDecision =>
      fallback && (decision.owners.length === 0 || decision.hasUnknownWriter) && !decision.isOthers
        ? {
            ...decision,
            ...fallback,
            owners: unique([...decision.owners, ...fallback.owners]),
            evidence: 'default',
            hasUnknownWriter: false,
          }
        : {
            ...decision,
            strangers: decision.owners.length === 0 ? strangersOf(decision.memory) : undefined,
            isOpen:
              decision.evidence === 'default' && Boolean(source.claim?.owner && strangersOf(decision.memory)),
            arrival: arrivalOf(decision.memory),
          },
  );
  return { store, source, decisions: placed, calibration, transcripts: scan.tally };
}

/**
 * The transcripts' writes to a store. If the store was copied from the repo's earlier path, writes to the earlier index
 * count too, since lines are matched by their text. So do corrections in a store that an undo has taken memories back
 * from.
 */
function writesTo(
  fleet: Fleet,
  store: Store,
  { archiveOf = store.dir }: SourceStore,
  sessions: Sessions<Agent>,
  { agentStores }: StoreLayout,
  { onProgress }: SplitOptions,
): WriteScan<Agent> {
  const all = store.memories.length > 0 ? sessions.all() : [];
  // The store has been unfolded by now, so a top-level file that is gone may have been a fold. Edits to it were edits
  // to entries.
  const present = new Set(store.memories.map(({ file }) => file));
  const wantsText = (file: string) => !present.has(file) && !file.includes('/');
  const scan = scanWrites(fleet.files, all, { dirs: spellingsOf(fleet, archiveOf), wantsText, onProgress });
  if (!keyOfStore(store.dir)) return scan;
  const toIndexOf = (dirs: string[]) =>
    (dirs.length > 0 ? scanWrites(fleet.files, all, { dirs, wantsText }).writes : []).filter(
      ({ file }) => file === INDEX_NAME,
    );
  const { withdrawn, sightings } = readLedger(fleet.files, fleet.environment.stateDir);
  const folders = agentStores.map(({ dir }) => dirname(dir));
  const wasUnshared = (dir: string) =>
    basename(dir).startsWith(SHARED_NAME) && sightings.get(dir)?.some(({ isReleased }) => isReleased);
  const lenders = [...withdrawn.keys(), ...[...sightings.keys()].filter(wasUnshared)].filter(
    (dir) => !keyOfStore(dir) && folders.includes(dirname(dir)),
  );
  const corrections = toIndexOf(lenders).filter(isCorrection);
  const earlier = toIndexOf(earlierDefaultStores(fleet, [store.dir]));
  return { ...scan, writes: [...earlier, ...scan.writes, ...corrections] };
}

function fallbackOwner(fleet: Fleet, { isAdopted, wasRoots, heir }: SourceStore, options: SplitOptions) {
  const { unassigned } = options;
  if (namesAnAgent(fleet, options)) {
    return {
      owners: agentsNamed(fleet, options.unassigned, '--unassigned'),
      because: `--unassigned ${unassigned}`,
    };
  }
  if (heir)
    return {
      owners: [heir],
      because: wasRoots ? 'an earlier split left it with the root' : `this store was meant for ${heir.name}`,
    };
  return !unassigned && isAdopted && fleet.agents.length === 1
    ? { owners: fleet.agents, because: 'there is no other agent' }
    : undefined;
}
