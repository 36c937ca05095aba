import { memoize } from '@memfleet/base/files';
import { bornAt, type Fleet, keyOfStore, labelOf } from '@memfleet/model';
import type { Memory } from '@memfleet/model/store';
import type { AgentStore } from './agent-stores.ts';
import { wasTakenOffSince } from './checked-out.ts';
import type { OwnerDecision } from './owners/decide.ts';
import type { StoreSurvey } from './owners/survey.ts';
import type { SourceStore } from './sources.ts';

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
      ({ isByStranger, arrival, suspects }) => isByStranger || arrival || suspects,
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
    const { dir: store, isAdopted, wasShared } = this.#source;
    if (wasShared) return this.all;
    if (!isAdopted && !sources.includes(store)) return [];
    // The root gets all of an adopted store, as does an agent that is left on the default store. Other agents do so the
    // first time, unless it is the default store of an earlier path, which follows the rules below.
    const isGiven = isAdopted && (agent.isRoot || (isFirstTime && (keyOfStore(dir) || !keyOfStore(store))));
    if (this.#unassigned === 'copy' || isGiven) return this.all;

    // After its first split, what has no owner in the old store is mostly the root's.
    const knewIt = isFirstTime && knewCommonStore;
    if (knewIt && (!this.#hasLimits || this.isReadBy(agentStore))) return this.all;
    if (!this.#hasLimits) return [];
    // A store is named after its agent. Once that agent is renamed, a new one may take the name.
    const formerName = labelOf(dir);
    const namesake = this.#agentStores.find(
      (one) => one !== agentStore && one.agent.name === formerName && labelOf(one.dir) === formerName,
    );
    const takenAt = namesake ? bornAt(this.#fleet, namesake.agent) : Number.POSITIVE_INFINITY;
    const hasTakenName = this.#agentStores.some(
      (one) => one !== agentStore && labelOf(one.dir) === agent.name,
    );
    const namedAt = hasTakenName ? bornAt(this.#fleet, agent) : 0;
    const wasReader = ({ at, readers }: NonNullable<OwnerDecision['arrival']>) =>
      readers.some((name) => (name === agent.name ? at > namedAt : name === formerName && at < takenAt));
    const wasTakenOff = memoize((at: number) => wasTakenOffSince(this.#fleet, agentStore, at));
    const mayHaveRead = ({ isByStranger, arrival, suspects }: OwnerDecision) => {
      // Only the age of the agent's directory suggests another writer, and git recreates directories.
      if (suspects?.includes(agent) && this.isReadBy(agentStore)) return true;
      // The memory arrived before this agent existed, so a recorded reader of the same name was an earlier agent.
      if (arrival && arrival.at < joinedAt) return false;
      // The root's name is that of its directory, which differs from checkout to checkout.
      if (arrival)
        return agent.isRoot || arrival.at < releasedAt || wasReader(arrival) || wasTakenOff(arrival.at);
      // An agent that reads the store may be the one that wrote it, under a new name.
      return isByStranger ? readsCommonStore : knewIt;
    };
    return this.#decisions.filter(mayHaveRead).map(({ memory }) => memory);
  }
}
