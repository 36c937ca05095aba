import { chosenStores, type StoreChoice } from '@memfleet/memory';
import type { Fleet } from '@memfleet/model';
import { titleOf } from '../changes.ts';
import type { SyncedMemory } from '../plan.ts';
import { readState, syncDirOf } from '../state.ts';
import { privateStoresOf } from '../stores.ts';
import { repositoryOf } from '../work.ts';
import { eventsIn } from './history.ts';
import { matching } from './versions.ts';

export interface LoggedChange extends SyncedMemory {
  /** The time of the sync that recorded the change. */
  time: string;
  machine: string;
}

export interface MemoryLog {
  /** A sync has recorded something on this machine. */
  hasHistory: boolean;
  /** Newest first. */
  events: LoggedChange[];
}

/** When each memory came, changed or went, and on which machine. A store that no agent here has goes by its key. */
export async function logMemories(
  fleet: Fleet,
  glob?: string,
  options: StoreChoice = {},
): Promise<MemoryLog> {
  const { head } = readState(syncDirOf(fleet));
  const chosen = new Set(chosenStores(fleet, options).map(({ dir }) => dir));
  const stores = new Map(privateStoresOf(fleet).map((store) => [store.key, store]));
  const isChosen = (key: string) =>
    stores.has(key) ? chosen.has(stores.get(key)?.dir ?? '') : !options.stores?.length;
  const events = matching(await eventsIn(repositoryOf(fleet), head), glob).filter(
    ({ key, isReworded }) => isChosen(key) && !isReworded,
  );
  return {
    hasHistory: head !== undefined,
    events: events.reverse().map((event) => ({
      time: new Date(event.time).toISOString(),
      machine: event.machine ?? '',
      store: stores.get(event.key)?.name ?? event.key,
      change: event.change,
      file: event.file ?? null,
      title: titleOf(event),
    })),
  };
}
