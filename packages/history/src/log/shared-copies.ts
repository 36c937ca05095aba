import { type Agent, type Fleet, placeOf } from '@memfleet/model';
import { addToLedger, type Receipt, SHARED_COPY } from '@memfleet/model/store';
import type { Draft } from '../plan/index.ts';

/** Records copies of shared memories as belonging to all who read their new store. A later split would otherwise give each to its writer alone. */
export function recordSharedCopies(
  draft: Draft,
  fleet: Fleet,
  store: string,
  readers: Agent[],
  receipts: Map<string, Receipt>,
): void {
  const owners = readers.map((agent) => (agent.isRoot || readers.length > 1 ? placeOf(fleet, agent) : store));
  const ownerships = [...receipts].map(([id, { as = id, sent, kept = sent }]) => ({
    store,
    id: as,
    version: kept,
    owners,
    evidence: SHARED_COPY,
    stays: true,
  }));
  addToLedger(draft, fleet.environment.stateDir, { ownerships });
}
