import { join } from 'node:path';
import { isFile, isInside, isSameDir, MemfleetError, truePath, unique } from '@memfleet/base/files';
import {
  type Agent,
  assertOnlyMemories,
  type Fleet,
  keyOfStore,
  otherProjectOn,
  showPath,
} from '@memfleet/model';
import { INDEX_NAME, projectKey } from '@memfleet/model/claude-code';
import { readLedger, readRecord } from '@memfleet/model/store';
import { hasSessions } from '@memfleet/model/transcripts';
import { type AgentStore, awaitsSplit, decomposedStoreOf } from './agent-stores.ts';
import type { Claim } from './claims.ts';
import { rootsFormerStores } from './former-stores.ts';
import { storesNamedBefore } from './named-before.ts';
import type { SplitOptions } from './options.ts';
import type { LeftStore } from './own-shared-store.ts';
import { archivesOf } from './retired.ts';
import { isUsedBySameProject } from './strays.ts';
import { unsharedStoresOf } from './unshared.ts';

/** A store whose memories are handed out. */
export interface SourceStore {
  dir: string;
  /** Undefined if no agent of the fleet uses it. */
  claim: Claim | undefined;
  /** The user named it with `--from`. */
  isAdopted: boolean;
  /** It may be in use where memfleet cannot see, so it is only read. */
  isKept: boolean;
  /** It is the root's store from a split at another path of this repo. */
  wasRoots: boolean;
  /** The agent that the store was meant for, which gets the memories with no other owner. */
  heir: Agent | undefined;
  /** It is another project's shared store. What this project saved there goes to its own. */
  isShared?: boolean;
  /** It was this project's shared store until an undo, so every agent has read it. */
  wasShared?: boolean;
  /** The store of a retired agent that these memories are from. A copy of that agent may have saved some of them. */
  archiveOf?: string;
}

const refuse = (file: string, cause: string, nextStep: string) =>
  new MemfleetError(cause, { code: 'usage', file, nextStep });

export function sourcesOf(
  fleet: Fleet,
  agentStores: AgentStore[],
  left: LeftStore[],
  { from = [], emptyFrom, owners }: SplitOptions,
): SourceStore[] {
  const own = unique(
    agentStores.flatMap(({ agent, sources }) => (fleet.selected.includes(agent) ? sources : [])),
  );
  const known = [...agentStores.map(({ claim }) => claim.dir), ...own];
  // The root's former stores are default stores, which another checkout may use. So they are only copied, as with
  // `--from`.
  const ofRoot = agentStores
    .flatMap(({ agent, formerStores }) =>
      agent.isRoot && fleet.selected.includes(agent) ? formerStores : [],
    )
    .filter((dir) => isFile(fleet.files, join(dir, INDEX_NAME)));
  const adopted = [from, ofRoot]
    .flat()
    .map((dir) => known.find((one) => isSameDir(fleet.files, one, dir)) ?? dir);
  for (const dir of adopted) assertAdoptable(fleet, agentStores, dir);
  // Stores that receive memories are read first, so that what arrives in them is not handed out again.
  const isTarget = (dir: string) => agentStores.some((agentStore) => agentStore.dir === dir);
  const dirs = unique([...own, ...adopted]).sort((a, b) => Number(isTarget(b)) - Number(isTarget(a)));

  for (const dir of dirs) assertOnlyMemories(fleet, dir);
  const foreign = unique(owners?.memories.map(({ store }) => store) ?? []).find(
    (store) => !dirs.includes(store),
  );
  if (foreign)
    throw refuse(
      foreign,
      'the plan file is for this store, which this run does not read',
      `Add --from ${showPath(fleet, foreign)} if you mean to adopt it.`,
    );

  // What is left in a former default store is the root's only if no other agent was still on it.
  const wasCommon = agentStores.some(
    ({ agent, readsCommonStore, knewCommonStore }) => !agent.isRoot && readsCommonStore && knewCommonStore,
  );
  const roots = adopted.length > 0 && !wasCommon ? rootsFormerStores(fleet) : [];
  const unshared = unsharedStoresOf(fleet);
  const sources = dirs.map((dir): SourceStore => {
    const claim = agentStores.find((agentStore) => agentStore.claim.dir === dir)?.claim;
    const isKept = !own.includes(dir) && !claim && (!emptyFrom || ofRoot.includes(dir));
    const wasOfAll = wasCommon && ofRoot.includes(dir) && [from].flat().includes(dir);
    const wasRoots = roots.includes(dir) || (ofRoot.includes(dir) && !wasOfAll);
    const heir =
      claim || wasOfAll
        ? undefined
        : agentStores.find((agentStore) =>
            wasRoots ? agentStore.agent.isRoot : isMeantFor(fleet, agentStore, dir),
          )?.agent;
    return {
      dir,
      claim,
      isAdopted: adopted.includes(dir),
      isKept,
      wasRoots,
      heir,
      wasShared: unshared.includes(dir),
      archiveOf: agentStores.find(
        (one) => one.isNew && archivesOf(fleet, one.agent, one.claim.dir).includes(dir),
      )?.claim.dir,
    };
  });
  const shared = left.map(({ dir, otherProject }): SourceStore => {
    const claim = { dir, users: fleet.agents, keeper: undefined, owner: undefined, otherProject };
    return { dir, claim, isAdopted: false, isKept: false, wasRoots: false, heir: undefined, isShared: true };
  });
  const elsewhere = [...templateSources(fleet, agentStores), ...undoneElsewhere(fleet, agentStores)];
  return [...sources, ...shared, ...elsewhere.filter(({ dir }) => !dirs.includes(dir))];
}

/**
 * The default stores of this project's other checkouts, where an undo has put the memories of a store that an agent now
 * gets back.
 */
function undoneElsewhere(fleet: Fleet, agentStores: AgentStore[]): SourceStore[] {
  const returned = agentStores.flatMap(({ dir, isNew, releasedAt }) => (isNew && releasedAt ? dir : []));
  if (returned.length === 0) return [];
  const { ownerships } = readLedger(fleet.files, fleet.environment.stateDir);
  return [...ownerships]
    .filter(
      ([dir, all]) =>
        keyOfStore(dir) &&
        !agentStores.some(({ claim }) => claim.dir === dir) &&
        all.some(({ owners }) => owners.some((owner) => returned.includes(owner))) &&
        isUsedBySameProject(fleet, dir),
    )
    .map(([dir]) => ({
      dir,
      claim: undefined,
      isAdopted: false,
      isKept: true,
      wasRoots: false,
      heir: undefined,
    }));
}

function isMeantFor(
  fleet: Fleet,
  { agent, claim, predecessors, formerStores }: AgentStore,
  dir: string,
): boolean {
  return (
    formerStores.includes(dir) ||
    predecessors.includes(dir) ||
    dir === truePath(fleet.files, join(agent.dir, '.claude', 'memory')) ||
    (!agent.isRoot &&
      keyOfStore(dir) === projectKey(agent.dir) &&
      // Agents that start in the root all have one key, so only the config dir tells their stores apart.
      (agent.dir !== fleet.root || isInside(agent.configDir, dir))) ||
    (claim.keeper === agent && decomposedStoreOf(fleet, agent).includes(dir))
  );
}

function assertAdoptable({ files, root, environment }: Fleet, agentStores: AgentStore[], from: string): void {
  if (!isFile(files, join(from, INDEX_NAME)))
    throw refuse(
      from,
      `is not a memory store: it has no ${INDEX_NAME}`,
      'Give --from the directory that has the index.',
    );
  if (
    [root, environment.home, ...agentStores.map(({ dir }) => join(dir, '..'))].some((dir) =>
      isInside(from, dir),
    )
  )
    throw refuse(from, 'holds more than a memory store', 'Give --from a directory that has only memories.');
}

/**
 * The stores of the project that this project was made from. An agent may have saved there until it pulled this
 * project's split.
 */
function templateSources(fleet: Fleet, agentStores: AgentStore[]): SourceStore[] {
  // Another checkout may have had the split first, while an agent here still saved in the old store.
  const wasFilledFromOther = ({ agent, dir }: AgentStore) =>
    [...(readRecord(fleet.files, dir)?.sources.keys() ?? [])].some(
      (source) => !keyOfStore(source) && otherProjectOn(fleet, source, agent),
    );
  const pulled = agentStores.filter(
    (one) =>
      !one.isNew &&
      fleet.selected.includes(one.agent) &&
      (awaitsSplit(fleet, one.agent, one.dir) || wasFilledFromOther(one)) &&
      hasSessions(fleet.files, one.agent),
  );
  return pulled.flatMap(({ agent }) =>
    storesNamedBefore(fleet, agent).flatMap((dir) => {
      const otherProject = otherProjectOn(fleet, dir, agent);
      const claim = { dir, users: [agent], keeper: undefined, owner: undefined, otherProject };
      const isFree = !agentStores.some((agentStore) => agentStore.dir === dir);
      return otherProject && isFree
        ? { dir, claim, isAdopted: false, isKept: true, wasRoots: false, heir: undefined }
        : [];
    }),
  );
}
