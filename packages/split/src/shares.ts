import { join } from 'node:path';
import { groupBy, isFile } from '@memfleet/base/files';
import { type Agent, type Fleet, sightingsOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  hasSameEntries,
  hasSameFile,
  type Memory,
  noReceipts,
  type Receipts,
  readLedger,
  readRecord,
  versionOf,
  wouldEnterRepo,
} from '@memfleet/model/store';
import type { AgentStore } from './agent-stores.ts';
import type { SplitOptions } from './options.ts';
import type { OwnerDecision } from './owners/decide.ts';
import type { StoreSurvey } from './owners/survey.ts';
import { Unowned } from './unowned.ts';

/** What one agent is to get from one store. */
export interface Share {
  agentStore: AgentStore;
  /** The receipts for what it has had from that store so far. This is a copy, and may be changed. */
  receipts: Receipts;
  isFirstTime: boolean;
  own: Memory[];
  /**
   * How many of its memories the agent received from that store before, and that are now copied again or removed there.
   */
  known: number;
  /**
   * The unowned memories that it could see before, and so gets copies of. Agents that get all of them share one array.
   */
  owed: Memory[];
}

export interface Shares {
  shares: Share[];
  /** Agents that can be given nothing, because their store is in the repo and this one is not. */
  barred: Agent[];
  /** The memories that every owner will have elsewhere. */
  leaving: Set<Memory>;
  /** The memories that would leave, except that their owners in another checkout still read this store. */
  awaited: Set<Memory>;
}

export function sharesOf(
  fleet: Fleet,
  survey: StoreSurvey,
  agentStores: AgentStore[],
  { unassigned, from = [] }: SplitOptions,
  waiting: Set<Agent>,
): Shares {
  const { store, source, decisions } = survey;
  const selected = new Set(fleet.selected);
  const earlier = new Map(
    agentStores.map(({ agent, dir }) => [agent, readRecord(store.files, dir)?.sources.get(store.dir)]),
  );
  const others = agentStores.filter(({ agent, dir }) => dir !== store.dir && selected.has(agent));
  const recipients = others.filter(({ dir }) => !wouldEnterRepo(fleet, store.dir, dir));
  const receiving = new Set(recipients.map(({ agent }) => agent));
  const unserved = ({ owners, memory }: OwnerDecision) =>
    owners.filter((owner) => !receiving.has(owner) && !earlier.get(owner)?.given.has(memory.id));

  const leaves = (decision: OwnerDecision) =>
    !decision.hasUnknownWriter &&
    unserved(decision).length === 0 &&
    decision.owners.some((owner) => receiving.has(owner));
  const isAwaited = ({ owners }: OwnerDecision) => owners.some((owner) => waiting.has(owner));
  const movable = source.isKept ? [] : decisions.filter(leaves);
  const leaving = new Set(movable.filter((one) => !isAwaited(one)).map(({ memory }) => memory));
  const awaited = new Set(movable.filter(isAwaited).map(({ memory }) => memory));
  const unowned = new Unowned(fleet, survey, agentStores, unassigned);
  const byOwner = groupBy(
    decisions.flatMap((decision) => decision.owners.map((owner) => ({ owner, decision }))),
    ({ owner }) => owner,
  );

  const isVersion = (memory: Memory, sent: string) => {
    const version = versionOf(store, memory);
    return hasSameFile(version, sent) && hasSameEntries(version, sent);
  };

  const shares = recipients.map((agentStore): Share => {
    const { agent, isNew } = agentStore;
    const receipts = structuredClone(earlier.get(agent)) ?? noReceipts();
    // The ledger also has what an undo took back, so it must not withhold what the user asks for by name.
    const ejected = [from].flat().includes(store.dir)
      ? new Set()
      : versionsGivenBeforeEject(fleet, agentStore);
    // A memory that also stays in the old store is copied only once. After that each owner keeps its own version,
    // unless it has come to read the old store again.
    const isDue = ({ memory, isSettled }: OwnerDecision) => {
      const receipt = receipts.given.get(memory.id);
      if (!receipt && !leaving.has(memory) && ejected.size > 0) return !ejected.has(versionOf(store, memory));
      if (!receipt || (leaving.has(memory) && !isSettled) || receipt.isMoved) return true;
      const isFollowed =
        source.isKept || leaving.has(memory) || awaited.has(memory) || unowned.isReadBy(agentStore);
      return isFollowed && !!receipt.sent && !isVersion(memory, receipt.sent);
    };
    const own = (byOwner.get(agent) ?? [])
      .filter(({ decision }) => isDue(decision))
      .map(({ decision }) => decision.memory);

    const isFirstTime = isNew || !earlier.get(agent);
    const offered = unowned.offeredTo(agentStore, isFirstTime);
    const hasAny = receipts.given.size + receipts.unsorted.size > 0;
    const isNewToIt = (memory: Memory) => {
      const receipt = receipts.unsorted.get(memory.id) ?? receipts.given.get(memory.id);
      // An agent that reads the store today must not be left with an older text, nor without one that an undo took back.
      return (
        !receipt ||
        receipt.isReturned ||
        (unowned.isReadBy(agentStore) && receipt.sent !== undefined && !isVersion(memory, receipt.sent))
      );
    };
    const owed = hasAny ? offered.filter(isNewToIt) : offered;
    const known = (byOwner.get(agent) ?? []).filter(
      ({ decision }) =>
        receipts.given.has(decision.memory.id) && (leaving.has(decision.memory) || isDue(decision)),
    ).length;
    return { agentStore, receipts, isFirstTime, own, known, owed };
  });
  const wouldGet = ({ agent }: AgentStore) =>
    !receiving.has(agent) && (unowned.all.length > 0 || byOwner.has(agent));
  return { shares, barred: others.filter(wouldGet).map(({ agent }) => agent), leaving, awaited };
}

/** An eject removes a store's receipts. Without them, its agent would get back what it has since deleted or handed on. */
function versionsGivenBeforeEject(fleet: Fleet, { dir, isNew }: AgentStore): Set<string | undefined> {
  const last = sightingsOf(fleet, dir).findLast(({ isEjected, isReleased }) => isEjected || isReleased);
  const wasEjected = !isNew && last && !last.isReleased && isFile(fleet.files, join(dir, INDEX_NAME));
  const given = wasEjected ? readLedger(fleet.files, fleet.environment.stateDir).ownerships.get(dir) : [];
  return new Set(given?.map(({ version }) => version));
}
