import { join } from 'node:path';
import { memoize, unique } from '@memfleet/base/files';
import { isTracked } from '@memfleet/base/git';
import { type Agent, bornAt, type Fleet, keyOfStore, wasAddedWithAgent } from '@memfleet/model';
import {
  isUnsortedCopy,
  type Memory,
  pathInStore,
  readLedger,
  readRecord,
  type Store,
} from '@memfleet/model/store';
import { type AgentStore, inheritedStore } from '../agent-stores.ts';
import type { Claim } from '../claims.ts';
import { takenOverBy } from '../renamed-by-git.ts';
import { retirementOf } from '../retired.ts';
import type { OwnerVerdict } from './decide.ts';

/**
 * Which of today's agents wrote a memory that the ledger lacks. A session shows only its launch dir, which an earlier
 * agent may have had.
 */
export function writersIn(fleet: Fleet, store: Store, claim: Claim | undefined, agentStores: AgentStore[]) {
  const { files } = fleet;
  const record = readRecord(files, store.dir);
  const { nameToday } = readLedger(files, fleet.environment.stateDir);
  const born = (agent: Agent) => Math.floor(bornAt(fleet, agent, record?.owner?.project.checkout));
  const checkoutBorn = born(fleet.agents[0] as Agent);
  const tenures = new Map(
    agentStores.map(({ agent, dir, sources, predecessors, isNew, joinedAt }) => {
      const earlier = agentStores
        .filter((agentStore) => predecessors.includes(agentStore.dir))
        .map((agentStore) => agentStore.agent);
      const isGuest = claim?.owner && claim.owner !== agent;
      // git may keep a directory while it replaces the agent in it. The age of the earlier agent's new directory then
      // dates the change.
      const mayHaveComeLater =
        predecessors.length > 0 || (isGuest && !isTracked(fleet, join(agent.dir, 'CLAUDE.md')));
      const since = mayHaveComeLater ? Math.max(...[agent, ...earlier].map(born)) : 0;
      const neverUsedIt = isGuest && ![dir, ...sources].includes(store.dir);
      const before = claim?.owner ?? (predecessors.length === 1 ? earlier[0] : undefined);
      // An agent that came with its store, at first or back from retirement, has saved in no other store. A session
      // from before a rename has no real time, and one from before this checkout may be from a restored backup.
      const goneAt =
        (!isNew && dir !== store.dir && retirementOf(fleet, dir)?.at) || Number.POSITIVE_INFINITY;
      const wasAway = (time: number) =>
        time < Number.MAX_VALUE
          ? time > goneAt || (dir !== store.dir && time < joinedAt && time > checkoutBorn)
          : joinedAt > 0 && wasAddedWithAgent(dir) && keyOfStore(store.dir);
      const commonStores = [store.dir, inheritedStore(fleet, agent)];
      return [
        agent,
        { since: neverUsedIt ? Number.POSITIVE_INFINITY : since, before, wasAway, commonStores },
      ];
    }),
  );

  // A pull may have renamed an agent that has no store yet, and put another in its directory. Both read this store.
  const takeOvers = memoize<void, { agent: Agent; dir: string; at: number }[]>(() =>
    agentStores
      .filter((one) => one.readsCommonStore && one.claim === claim)
      .flatMap(({ agent }) => takenOverBy(fleet, agent).map((one) => ({ ...one, agent }))),
  );
  const movedOutSince = ({ dir }: Agent, time: number) =>
    takeOvers().flatMap((one) => (one.dir === dir && time && time < one.at ? one.agent : []));

  return ({ id, file }: Memory, { owners, writtenAt }: OwnerVerdict): Agent[] => {
    // An unsorted copy has its line in that folder's own index, and its sessions were considered when it was copied.
    if (record && isUnsortedCopy(id)) return [];
    return unique(
      owners.flatMap((agent) => {
        const { since = 0, before, wasAway, commonStores = [] } = tenures.get(agent) ?? {};
        const time =
          writtenAt?.get(agent) || (file && files.stat(pathInStore(store.dir, file))?.mtimeMs) || 0;
        // The undo of a rename leaves sessions behind in a directory that a new agent may have taken.
        const name = time ? nameToday(commonStores, time)(agent.name) : agent.name;
        const renamed = name !== agent.name && fleet.agents.find((other) => other.name === name);
        if (renamed) return renamed;
        if (time && wasAway?.(time)) return before ?? [];
        if (since <= (time || Number.MAX_VALUE)) return [agent, ...movedOutSince(agent, time)];
        // In a checkout restored from a backup every directory is new, so either agent may have written the memory.
        const predatesCheckout = Number.isFinite(since) && (time || Number.MAX_VALUE) < checkoutBorn;
        const mayBeEither = predatesCheckout && before === claim?.owner;
        return [mayBeEither ? agent : [], before ?? []].flat();
      }),
    );
  };
}
