import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { groupBy, isFile, memoize } from '@memfleet/files';
import { type Agent, contextOf, type Fleet } from '@memfleet/model';
import { Sessions } from '@memfleet/transcripts';
import { awaitsSplit, inheritedStore } from './homes.ts';
import { readLedger } from './ledger.ts';
import { noteOf } from './notes.ts';
import { readStore } from './store.ts';

/** Memories that an agent no longer gets, because they are still in a store that it has left. */
export interface LeftBehind {
  agent: Agent;
  store: string;
  /** Those whose `originSessionId` is the agent's. */
  own: string[];
  /** Those with no known owner, if the agent was never offered them. */
  unowned: number;
}

export function findLeftBehind(fleet: Fleet): LeftBehind[] {
  const { files } = fleet;
  let sessions: Sessions<Agent> | undefined;
  const ownersIn = memoize((dir: string) => {
    const store = readStore(files, dir);
    const memories = store.memories.map((memory) => {
      const sessionId = noteOf(files, store, memory)?.originSessionId;
      sessions ??= new Sessions(fleet);
      return { id: memory.id, owner: sessionId ? sessions.find(sessionId)?.agent : undefined };
    });
    return groupBy(memories, ({ owner }) => owner);
  });
  return fleet.selected.flatMap((agent) => {
    const { memory } = contextOf(fleet, agent);
    const [dir, store] = [files.realPath(memory.dir), inheritedStore(fleet, agent)];
    if (dir === store || !isFile(files, join(store, INDEX_NAME))) return [];
    const receipts = readLedger(files, dir)[store];
    const received = new Set(receipts?.owned);
    const own = (ownersIn(store).get(agent) ?? []).map(({ id }) => id).filter((id) => !received.has(id));
    const unowned =
      !receipts && awaitsSplit(fleet, agent, dir) ? (ownersIn(store).get(undefined)?.length ?? 0) : 0;
    return own.length + unowned > 0 ? [{ agent, store, own, unowned }] : [];
  });
}
