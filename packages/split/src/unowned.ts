import { join } from 'node:path';
import { memoize } from '@memfleet/base/files';
import {
  type Agent,
  bornAt,
  contextOf,
  type Fleet,
  keyOfStore,
  labelOf,
  recordedAt,
  sightingsOf,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import type { Memory } from '@memfleet/model/store';
import type { AgentStore } from './agent-stores.ts';
import { wasTakenOffSince } from './checked-out.ts';
import type { OwnerDecision } from './owners/decide.ts';
import type { StoreSurvey } from './owners/survey.ts';
import { formerNamesOf, wasRenamedByGit } from './renamed-by-git.ts';
import { returnedAt } from './retired.ts';
import type { SourceStore } from './sources.ts';

/** Whether `dir` is a default store, and the agent was made after the last write to it. */
export function cameAfter(fleet: Fleet, agent: Agent, dir: string): boolean {
  const writtenAt = keyOfStore(dir) && fleet.files.stat(join(dir, INDEX_NAME))?.mtimeMs;
  return Boolean(writtenAt && bornAt(fleet, agent) > writtenAt);
}

/** Says which of a store's unowned memories an agent gets copies of: those that it may have read, and no others. */
export class Unowned {
  readonly all: Memory[];
  readonly #fleet: Fleet;
  readonly #source: SourceStore;
  readonly #agentStores: AgentStore[];
  readonly #decisions: OwnerDecision[];
  readonly #unassigned: string | undefined;
  readonly #hasLimits: boolean;

  constructor(
    fleet: Fleet,
    { source, decisions }: StoreSurvey,
    agentStores: AgentStore[],
    unassigned: string | undefined,
  ) {
    this.#agentStores = agentStores;
    this.#fleet = fleet;
    this.#source = source;
    this.#unassigned = unassigned;
    this.#decisions = decisions.filter(
      ({ owners, isOthers, hasUnknownWriter }) => hasUnknownWriter || (owners.length === 0 && !isOthers),
    );
    this.all = this.#decisions.map(({ memory }) => memory);
    this.#hasLimits = this.#decisions.some(
      ({ strangers, arrival, suspects }) => strangers || arrival || suspects,
    );
  }

  isReadBy({ readsCommonStore, claim }: AgentStore): boolean {
    return readsCommonStore && claim.dir === this.#source.dir;
  }

  offeredTo(agentStore: AgentStore, isFirstTime: boolean): Memory[] {
    const readable = this.#readableBy(agentStore, isFirstTime);
    const edited = new Set(
      this.#decisions.flatMap(({ owners, memory }) => (owners.includes(agentStore.agent) ? memory : [])),
    );
    return edited.size > 0 ? readable.filter((memory) => !edited.has(memory)) : readable;
  }

  #readableBy(agentStore: AgentStore, isFirstTime: boolean): Memory[] {
    const { agent, dir, sources, knewCommonStore, readsCommonStore, releasedAt, joinedAt } = agentStore;
    const { dir: store, claim, isAdopted, wasShared } = this.#source;
    if (wasShared) {
      const unsharedAt = sightingsOf(this.#fleet, store).at(-1)?.releasedAt ?? 0;
      // git recreates directories, so a store's record may show that its agent is older than its directory.
      const cameAt = Math.min(joinedAt, recordedAt(this.#fleet, dir) ?? joinedAt);
      return Math.max(cameAt, returnedAt(this.#fleet, dir)) > unsharedAt ? [] : this.all;
    }
    if (!isAdopted && (!sources.includes(store) || this.#source.archiveOf)) return [];
    // The root gets all of an adopted store, as does an agent that is left on the default store. Other agents do so the
    // first time, unless it is the default store of an earlier path, which follows the rules below.
    const isGiven = isAdopted && (agent.isRoot || (isFirstTime && (keyOfStore(dir) || !keyOfStore(store))));
    if (this.#unassigned === 'copy') return this.all;
    if (isGiven && agent.isRoot) return this.#withoutUnreadByRoot(agent);
    const cameTooLate = this.#cameTooLate(agentStore);
    // A store that the root still uses has also had syncs since the others left it.
    if (isGiven && !claim && !cameTooLate) return this.all;

    // An undo puts a main-only root back on the default store too, and git may restore its settings afterwards.
    const wasPutBack =
      agent.isRoot && !!keyOfStore(store) && this.#agentStores.some((one) => one.releasedAt > 0);
    // After its first split, what has no owner in the old store is mostly the root's.
    const knewIt = !cameTooLate && (isGiven || (isFirstTime && (knewCommonStore || wasPutBack)));
    if (knewIt && (!this.#hasLimits || this.isReadBy(agentStore))) return this.all;
    if (!this.#hasLimits) return [];
    const wasReader = this.#amongReaders(agentStore);
    const wasTakenOff = memoize((at: number) => wasTakenOffSince(this.#fleet, agentStore, at));
    const readsDefault = readsCommonStore && (!agentStore.claim.otherProject || this.isReadBy(agentStore));
    const wasRenamed = memoize<void, boolean>(
      () => formerNamesOf(this.#fleet, agent).length > 0 || wasRenamedByGit(this.#fleet, agent),
    );
    const mayHaveRead = ({ strangers, arrival, suspects }: OwnerDecision) => {
      // Only the age of the agent's directory suggests another writer, and git recreates directories.
      if (suspects?.includes(agent) && this.isReadBy(agentStore)) return true;
      // The memory arrived before this agent existed, so a recorded reader of the same name was an earlier agent.
      if (arrival && arrival.at < joinedAt) return false;
      // The root's name is that of its directory, which differs from checkout to checkout.
      if (arrival && (agent.isRoot || wasReader(arrival))) return true;
      // An agent that is back on the default store may have been so before the repo moved.
      if (arrival)
        return (
          !cameTooLate && (arrival.at < releasedAt || (knewIt && readsDefault) || wasTakenOff(arrival.at))
        );
      // An agent that reads the store may be the one that wrote it, under a new name.
      return strangers ? readsDefault || (knewIt && wasRenamed()) : knewIt;
    };
    return this.#decisions.filter(mayHaveRead).map(({ memory }) => memory);
  }

  /** Whether this is the default store of an earlier path, which the agent can never have read. */
  #cameTooLate(agentStore: AgentStore): boolean {
    const { dir, isAdopted } = this.#source;
    return (
      isAdopted &&
      agentStore.isLatecomer &&
      !this.isReadBy(agentStore) &&
      cameAfter(this.#fleet, agentStore.agent, dir)
    );
  }

  /** Leaves out what an agent that has gone saved in a default store, while the root's settings named another. */
  #withoutUnreadByRoot(root: Agent): Memory[] {
    const { setting } = contextOf(this.#fleet, root).memory;
    const namedAt = setting?.usable && this.#fleet.files.stat(setting.file.path)?.mtimeMs;
    if (!namedAt || !keyOfStore(this.#source.dir)) return this.all;
    return this.#decisions.flatMap(({ strangers, memory }) =>
      strangers?.every(({ time }) => Date.parse(time) > namedAt) ? [] : memory,
    );
  }

  /** An arrival has its readers' names of that time. A store keeps its agent's first name, which another may have taken since. */
  #amongReaders({ agent, dir }: AgentStore): (arrival: NonNullable<OwnerDecision['arrival']>) => boolean {
    const firstName = labelOf(dir);
    const others = this.#agentStores.filter((one) => one.agent !== agent);
    const heir = others.find((one) => one.agent.name === firstName && labelOf(one.dir) === firstName)?.agent;
    const lostNameAt = heir ? bornAt(this.#fleet, heir) : Number.POSITIVE_INFINITY;
    const tookNameAt = others.some((one) => labelOf(one.dir) === agent.name) ? bornAt(this.#fleet, agent) : 0;
    return ({ at, readers }) =>
      readers.some((name) => (name === agent.name ? at > tookNameAt : name === firstName && at < lostNameAt));
  }
}
