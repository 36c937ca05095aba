import { rewordings } from '@memfleet/history/merge';
import type { Draft } from '@memfleet/history/plan';
import { type Agent, contextOf, type Fleet, type FleetStore, storeOf, usesItsStore } from '@memfleet/model';
import {
  addToLedger,
  type Located,
  linesOnlyIn,
  memoriesIn,
  noteOf,
  readLedger,
  readStore,
} from '@memfleet/model/store';
import { awaitsSplit, isOfOtherPath, recordNewcomer, recordUse } from '@memfleet/split';
import { changedNames } from './git/trees.ts';
import type { LocalStore } from './reconcile.ts';

/**
 * Records what a later split has to know: which memories came from another machine, and which agents have no local
 * memories to be given.
 */
export function recordOwners(draft: Draft, fleet: Fleet, locals: LocalStore[]): void {
  const root = locals.find(({ store }) => store.key === 'root');
  if (root && changedNames(root.disk, root.wanted).length > 0) recordArrivals(draft, fleet, root.store);
  const hasOwnToSplit = Boolean(root?.disk.size);
  for (const { store } of locals) {
    if (store.kind === 'shared' || (store.key === 'root' && isOfOtherPath(fleet, store.dir)))
      recordUse(draft, fleet, store.dir);
    const [agent, ...others] = store.kind === 'agent' ? store.agents : [];
    if (!agent || agent.isRoot || others.length > 0 || hasOwnToSplit) continue;
    if (awaitsSplit(fleet, agent, store.dir)) recordNewcomer(draft, fleet, agent, store.dir);
  }
}

function recordArrivals(draft: Draft, fleet: Fleet, { dir: store, agents }: FleetStore): void {
  const { files, environment } = fleet;
  const readers = agents.flatMap((agent) => (usesItsStore(contextOf(fleet, agent)) ? agent.name : []));
  const [old = [], fresh = []] = [files, draft.files].map((view) => memoriesIn(readStore(view, store)));
  const originsIn = (all: Located[]) =>
    new Map(all.map((one) => [one.memory.id, noteOf(one.store, one.memory)?.originSessionId]));
  const known = originsIn(old);
  // If two machines used one name, our file may have been renamed. Under its new name it is still not an arrival.
  const displaced = new Set(known.values());
  const after = originsIn(fresh);
  const corrections = correctionsOfUnsplit(fleet, store, old, fresh);
  for (const [id, origin] of after) if (known.get(id) === origin) displaced.delete(origin);
  const ids = [...after].flatMap(([id, origin]) =>
    (known.has(id) && known.get(id) === origin) || (origin && displaced.has(origin)) || corrections.has(id)
      ? []
      : id,
  );
  if (ids.length > 0) addToLedger(draft, environment.stateDir, { arrivals: [{ store, ids, readers }] });
}

/**
 * The ids of the new wordings of lines that were saved here, while an agent that may have saved them awaits its split. A
 * line that is corrected gets another id, but is no new memory.
 */
function correctionsOfUnsplit(fleet: Fleet, store: string, old: Located[], fresh: Located[]): Set<string> {
  const isAwaited = (agent: Agent) => !agent.isRoot && awaitsSplit(fleet, agent, storeOf(fleet, agent));
  if (!fleet.agents.some(isAwaited)) return new Set();
  const [before = [], after = []] = [old, fresh].map((all) => all.map(({ memory }) => memory));
  const { arrivals } = readLedger(fleet.files, fleet.environment.stateDir);
  const arrived = new Set(arrivals.get(store)?.flatMap(({ ids }) => ids));
  const pairs = [...rewordings(linesOnlyIn(before, after), linesOnlyIn(after, before))];
  return new Set(pairs.flatMap(([gone, { id }]) => (arrived.has(gone.id) ? [] : id)));
}
