import { isDir, truePath } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import {
  type Agent,
  type Fleet,
  isInOurFolder,
  keyOfStore,
  kinshipWith,
  mainRootOf,
  projectOf,
  ROOT_PLACE,
  sightingOf,
  sightingsOf,
} from '@memfleet/model';
import {
  addToLedger,
  readLedger,
  readRecord,
  receiptsFor,
  type Sighting,
  updateRecord,
} from '@memfleet/model/store';
import { inheritedStore, type StoreLayout } from './agent-stores.ts';
import type { Answers } from './questions.ts';

/** Records where each store's agent is now. A directory that the user chose gets no record. */
export function recordOwners(
  draft: Draft,
  fleet: Fleet,
  { agentStores, folders }: StoreLayout,
  { keeps }: Answers,
): void {
  const { files } = fleet;
  const root = mainRootOf(fleet);
  const { stateDir } = fleet.environment;
  const known = readLedger(files, stateDir).pairings;
  const unnamed = folders
    .freeFor(fleet.agents[0] as Agent)
    .filter(
      ({ store }) =>
        fleet.selected.length === fleet.agents.length && !known.some(({ stores }) => stores.includes(store)),
    )
    .map(({ store }) => ({ stores: [store], isSame: false }));
  addToLedger(draft, stateDir, {
    pairings: [
      ...agentStores.flatMap(({ pairings }) => pairings).filter((one) => !known.includes(one)),
      ...unnamed,
    ],
  });
  for (const { agent, dir, isNew, claim, knewCommonStore } of agentStores) {
    const isSettled = fleet.selected.includes(agent) && (isNew || claim.keeper === agent);
    if (isSettled && agent.isRoot && isOfOtherPath(fleet, dir)) recordUse(draft, fleet, dir);
    if (!isSettled || !(isNew || isInOurFolder(files, agent, dir) || readRecord(draft.files, dir))) continue;
    // A clone or a worktree uses the store too, and may be at an older commit.
    const checkout = readRecord(files, dir)?.owner?.project.checkout;
    const isSecondCheckout =
      checkout && (truePath(files, fleet.root) !== root || (checkout !== root && isDir(files, checkout)));
    if (!isSecondCheckout || isNew || keeps.includes(agent))
      recordOwner(draft, fleet, agent, dir, knewCommonStore);
  }
}

const gistOf = (seen: Sighting | undefined) =>
  JSON.stringify(seen && { ...seen, wasOffered: undefined, project: { ...seen.project, id: undefined } });

export function recordOwner(draft: Draft, fleet: Fleet, agent: Agent, dir: string, wasOffered = false): void {
  const { stateDir } = fleet.environment;
  const now = { ...sightingOf(fleet, agent, dir), wasOffered: wasOffered || undefined };
  const inherited = inheritedStore(fleet, agent);
  updateRecord(draft, dir, (record) => {
    record.owner = { project: now.project, place: now.place };
    // Even empty receipts stop later splits from offering that store's unowned memories again, and let them find the
    // store if the repo moves.
    if (inherited !== dir) receiptsFor(record, inherited);
  });
  const written = readLedger(fleet.files, stateDir).sightings.get(dir) ?? [];
  const sightings = sightingsOf(fleet, dir).filter((seen) => !written.includes(seen));
  if (sightings.length > 0 || wasOffered || gistOf(written.at(-1)) !== gistOf(now)) sightings.push(now);
  addToLedger(draft, stateDir, { sightings });
}

/** Notes in the ledger that this project uses a store that belongs to no single agent, such as the shared store. */
export function recordUse(draft: Draft, fleet: Fleet, store: string): void {
  const last = sightingsOf(fleet, store).at(-1);
  if (last && !last.isReleased && kinshipWith(fleet, last.project) === 'same') return;
  addToLedger(draft, fleet.environment.stateDir, {
    sightings: [{ store, project: projectOf(fleet), place: ROOT_PLACE }],
  });
}

/** Whether this is the default store of another path, as a main-only root's is in a clone. */
export const isOfOtherPath = (fleet: Fleet, dir: string): boolean =>
  keyOfStore(dir) !== undefined && dir !== inheritedStore(fleet, fleet.agents[0] as Agent);
