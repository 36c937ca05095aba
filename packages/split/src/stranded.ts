import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { groupBy, isFile, memoize } from '@memfleet/files';
import { type Agent, type Fleet, placeOf, storeOf } from '@memfleet/model';
import { noteOf, readRecord, readStore } from '@memfleet/store';
import { Sessions } from '@memfleet/transcripts';
import { awaitsSplit, inheritedStore } from './homes.ts';
import { StoreFolders } from './new-stores.ts';

/** Memories that an agent no longer gets, because they are still in a store that it has left. */
export interface LeftBehind {
  agent: Agent;
  store: string;
  /** Those whose `originSessionId` is the agent's. */
  own: string[];
  /** Those with no known owner, if the agent was never offered them. */
  unowned: number;
}

/** Stores with memories that were made for an agent, and that it does not use. */
export function findUnusedStores(fleet: Fleet): { agent: Agent; store: string }[] {
  const folders = new StoreFolders(fleet, undefined);
  return fleet.selected.flatMap((agent) =>
    folders
      .formerStoresOf(agent)
      .filter((store) => fleet.files.stat(join(store, INDEX_NAME))?.size)
      .map((store) => ({ agent, store })),
  );
}

export function findLeftBehind(fleet: Fleet): LeftBehind[] {
  const { files } = fleet;
  let sessions: Sessions<Agent> | undefined;
  const ownersIn = memoize((dir: string) => {
    const store = readStore(files, dir);
    const memories = store.memories.map((memory) => {
      const sessionId = noteOf(store, memory)?.originSessionId;
      sessions ??= new Sessions(fleet);
      return { id: memory.id, owner: sessionId ? sessions.find(sessionId)?.agent : undefined };
    });
    return groupBy(memories, ({ owner }) => owner);
  });
  return fleet.selected.flatMap((agent) => {
    const [dir, store] = [storeOf(fleet, agent), inheritedStore(fleet, agent)];
    if (dir === store || !isFile(files, join(store, INDEX_NAME))) return [];
    const receipts = readRecord(files, dir)?.sources.get(store);
    const settled = readRecord(files, store)?.settled;
    const own = (ownersIn(store).get(agent) ?? [])
      .map(({ id }) => id)
      .filter(
        (id) => !receipts?.given.has(id) && (settled?.get(id)?.includes(placeOf(fleet, agent)) ?? true),
      );
    const unowned =
      !receipts && awaitsSplit(fleet, agent, dir) ? (ownersIn(store).get(undefined)?.length ?? 0) : 0;
    return own.length + unowned > 0 ? [{ agent, store, own, unowned }] : [];
  });
}
