import { join } from 'node:path';
import { groupBy, isFile, memoize } from '@memfleet/base/files';
import { type Agent, type Fleet, placeOf, storeOf, wasAddedWithAgent } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { noteOf, readLedger, readRecord, readStore } from '@memfleet/model/store';
import { Sessions } from '@memfleet/model/transcripts';
import { awaitsSplit, inheritedStore } from './agent-stores.ts';
import { wasCheckedOutUnsplit } from './checked-out.ts';
import { StoreFolders } from './new-stores.ts';
import { isDueTo } from './released.ts';

/** Memories that an agent no longer gets, because they are still in a store that it has left. */
interface LeftBehind {
  agent: Agent;
  store: string;
  /** Those whose `originSessionId` is the agent's. */
  own: string[];
  /** Those with no known owner, if the agent was never offered them. */
  unowned: number;
}

/** Stores with memories that the next split gives back to an agent that has none of its own. */
export function findUnusedStores(fleet: Fleet): { agent: Agent; store: string }[] {
  const folders = new StoreFolders(fleet, undefined);
  const users = groupBy(fleet.agents, (agent) => storeOf(fleet, agent));
  return fleet.selected
    .filter((agent) => users.get(storeOf(fleet, agent))?.length !== 1)
    .flatMap((agent) =>
      folders
        .freeFor(agent)
        .filter((seen) => fleet.files.stat(join(seen.store, INDEX_NAME))?.size && isDueTo(fleet, agent, seen))
        .map(({ store }) => ({ agent, store })),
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
  const recordedIn = memoize((dir: string) => {
    const ownerships = readLedger(files, fleet.environment.stateDir).ownerships.get(dir) ?? [];
    const stayed = ownerships.filter(({ stays }) => stays).map(({ id, owners }) => [id, owners] as const);
    return new Map([...(readRecord(files, dir)?.settled ?? []), ...stayed]);
  });
  // A split does not go by the session of a memory that a sync has brought, so it would not cure the finding.
  const arrivedIn = memoize(
    (dir: string) =>
      new Set(
        readLedger(files, fleet.environment.stateDir)
          .arrivals.get(dir)
          ?.flatMap(({ ids }) => ids),
      ),
  );
  return fleet.selected.flatMap((agent) => {
    const [dir, store] = [storeOf(fleet, agent), inheritedStore(fleet, agent)];
    if (dir === store || wasAddedWithAgent(dir) || !isFile(files, join(store, INDEX_NAME))) return [];
    const receipts = readRecord(files, dir)?.sources.get(store);
    const own = (ownersIn(store).get(agent) ?? [])
      .map(({ id }) => id)
      .filter((id) => {
        const owners = recordedIn(store).get(id);
        // A memory that was moved out is back, as after an undo.
        const receipt = receipts?.given.get(id);
        return (
          (!receipt || receipt.isMoved) &&
          !arrivedIn(store).has(id) &&
          (owners?.some((one) => one === dir || one === placeOf(fleet, agent)) ?? true)
        );
      });
    const unowned =
      !receipts && awaitsSplit(fleet, agent, dir) && wasCheckedOutUnsplit(fleet, agent, dir)
        ? (ownersIn(store).get(undefined)?.length ?? 0)
        : 0;
    return own.length + unowned > 0 ? [{ agent, store, own, unowned }] : [];
  });
}
