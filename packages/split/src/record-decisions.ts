import type { Draft } from '@memfleet/history/plan';
import type { Fleet } from '@memfleet/model';
import {
  addToLedger,
  type Memory,
  noteOf,
  type Ownership,
  readLedger,
  readRecord,
  SHARED_COPY,
  updateRecord,
  versionOf,
} from '@memfleet/model/store';
import type { AgentStore } from './agent-stores.ts';
import type { OwnerDecision } from './owners/decide.ts';
import type { StoreSurvey } from './owners/survey.ts';
import type { Shares } from './shares.ts';

/** Adds each decided memory to the ledger: in the store that it is in now, and in each store that gets it. */
export function recordDecisions(
  draft: Draft,
  fleet: Fleet,
  { store, source, decisions }: StoreSurvey,
  agentStores: AgentStore[],
  { shares, leaving }: Shares,
): void {
  const { stateDir } = fleet.environment;
  const identities = new Map(agentStores.map(({ agent, identity }) => [agent, identity]));
  const originOf = (memory: Memory) => noteOf(store, memory)?.originSessionId;
  // An agent with no store is known only by its place, which says no more than the transcripts do.
  const served = new Set(
    agentStores
      .filter(({ agent, dir, identity }) => agent.isRoot || identity === dir)
      .map(({ agent }) => agent),
  );
  const isWorthKeeping = ({ owners, evidence, isOpen }: OwnerDecision) =>
    !isOpen && owners.some((owner) => evidence === 'assigned' || served.has(owner));
  const worthKeeping = decisions.filter(isWorthKeeping);
  const here = worthKeeping.map(
    ({ memory, owners, evidence, isSharedCopy }): Ownership => ({
      store: store.dir,
      id: memory.id,
      version: versionOf(store, memory),
      origin: originOf(memory),
      owners: owners.flatMap((owner) => identities.get(owner) ?? []),
      evidence: isSharedCopy ? SHARED_COPY : evidence,
      stays: !leaving.has(memory) || undefined,
    }),
  );
  const evidenceOf = new Map(worthKeeping.map(({ memory, evidence }) => [memory.id, evidence]));
  const there = shares.flatMap(({ agentStore, own, receipts }) =>
    own.flatMap((memory): Ownership[] => {
      const { as = memory.id, sent, kept = sent } = receipts.given.get(memory.id) ?? {};
      const evidence = evidenceOf.get(memory.id);
      const copy = { id: as, version: kept, origin: originOf(memory) };
      return evidence
        ? [{ store: agentStore.dir, ...copy, owners: [agentStore.identity], evidence, stays: true }]
        : [];
    }),
  );

  const gist = ({ version, owners, stays }: Ownership) => JSON.stringify([version, owners, stays]);
  const known = new Map(
    readLedger(fleet.files, stateDir)
      .ownerships.get(store.dir)
      ?.map((one) => [one.id, gist(one)]),
  );
  addToLedger(draft, stateDir, {
    ownerships: [...here.filter((one) => known.get(one.id) !== gist(one)), ...there],
  });
  if (!source.isKept && readRecord(draft.files, store.dir)?.settled.size)
    updateRecord(draft, store.dir, ({ settled }) => settled.clear());
}
