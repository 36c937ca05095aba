// A session shows only its launch dir, and git may since have moved that directory's agent, or put another in it.
import { join } from 'node:path';
import { memoize, plural, unique } from '@memfleet/base/files';
import { bornAt, type Fleet, sightingsOf, wasAddedWithAgent } from '@memfleet/model';
import { labelled } from '@memfleet/model/store';
import { Sessions } from '@memfleet/model/transcripts';
import { type AgentStore, awaitsSplit } from './agent-stores.ts';
import { wasCheckedOutUnsplit } from './checked-out.ts';
import type { SplitOptions } from './options.ts';
import type { OwnerDecision } from './owners/decide.ts';
import { strangersIn } from './owners/strangers.ts';
import type { StoreSurvey } from './owners/survey.ts';
import { namesOf, question } from './questions.ts';
import { mayHaveBeenAt } from './renamed-by-git.ts';
import { cameAfter, Unowned } from './unowned.ts';

/** Throws if an agent may have saved memories that have no known owner, and would get no copy of them. */
export function assertNoRenamedWriter(
  fleet: Fleet,
  survey: StoreSurvey,
  agentStores: AgentStore[],
  { unassigned }: SplitOptions,
): void {
  if (unassigned) return;
  const orphans = survey.decisions.filter(
    ({ strangers, suspects, isOthers }) => (strangers || suspects) && !isOthers,
  );
  const unowned = new Unowned(fleet, survey, agentStores, unassigned);
  const mayHaveSavedAsCopy = savedSinceCopy(fleet, survey);
  const inDoubtFor = (one: AgentStore) => [
    ...(isNewcomer(fleet, survey, one) ? orphans.filter(({ strangers }) => strangers) : []),
    ...withheldFrom(fleet, survey, one, unowned),
  ];
  const doubts = agentStores
    .filter(({ agent }) => !agent.isRoot && fleet.selected.includes(agent))
    .flatMap((one) => {
      const memories = unique([...(orphans.length > 0 ? inDoubtFor(one) : []), ...mayHaveSavedAsCopy(one)]);
      return memories.length > 0 ? { agent: one.agent, memories } : [];
    });
  const { memories = [] } = doubts[0] ?? {};
  const [first] = memories;
  if (first)
    throw question(
      survey.store.dir,
      `an agent that is not here has saved ${plural(memories.length, 'memory', 'memories')} in this store, such as ${labelled(first.memory)}, and may be ${namesOf(doubts.map(({ agent }) => agent))} now`,
      "If it is, add --assign '<glob>=<agent>' for them. To leave them where they are, add --unassigned keep.",
    );
}

/** Whether the agent has never read this store under its present name. */
function isNewcomer(
  fleet: Fleet,
  { store, source }: StoreSurvey,
  { agent, dir, isNew, sources, readsCommonStore }: AgentStore,
): boolean {
  const cameWithStore =
    !isNew &&
    sources.includes(store.dir) &&
    awaitsSplit(fleet, agent, dir) &&
    !wasCheckedOutUnsplit(fleet, agent, dir);
  // A default store that no agent here reads is that of the repo's earlier path.
  return cameWithStore || (!source.claim && readsCommonStore && cameAfter(fleet, agent, store.dir));
}

/** The memories that the agent's first split would not offer it, though there is a sign that it wrote them. */
function withheldFrom(
  fleet: Fleet,
  { store, decisions }: StoreSurvey,
  agentStore: AgentStore,
  unowned: Unowned,
): OwnerDecision[] {
  const { agent, dir, isNew, sources } = agentStore;
  // `agent add` records a store before its agent's directory has a mark.
  const isJustAdded = wasAddedWithAgent(dir) && !sightingsOf(fleet, dir).some(({ mark }) => mark);
  if (isNew || !sources.includes(store.dir) || !(isJustAdded || awaitsSplit(fleet, agent, dir))) return [];
  const offered = new Set(unowned.offeredTo(agentStore, true));
  // A merge may have brought an added agent's settings, and kept the instructions of the agent that was there.
  const instructedAt = fleet.files.stat(join(agent.dir, 'CLAUDE.md'))?.mtimeMs ?? Number.POSITIVE_INFINITY;
  return decisions.filter(
    ({ memory, strangers, suspects, writtenAt, isOthers }) =>
      !isOthers &&
      !offered.has(memory) &&
      (strangers?.some((write) => mayHaveBeenAt(fleet, agent, write.agent)) ||
        (suspects && instructedAt < (writtenAt?.get(agent) ?? 0))),
  );
}

/**
 * Gives the memories that a copy of the store's agent may have saved under an earlier name: those written, since the copy
 * was made, from a directory where no agent starts now.
 */
function savedSinceCopy(fleet: Fleet, { store, source, decisions }: StoreSurvey) {
  const strangersOf = memoize<void, ReturnType<typeof strangersIn>>(() =>
    strangersIn(fleet, store, new Sessions(fleet)),
  );
  return ({ agent, claim, isNew }: AgentStore): OwnerDecision[] => {
    if (!isNew || claim !== source.claim || !claim.owner || claim.owner === agent) return [];
    const born = bornAt(fleet, agent);
    return decisions.filter(
      ({ memory, owners, evidence, isOthers }) =>
        evidence !== 'assigned' &&
        !isOthers &&
        !owners.includes(agent) &&
        strangersOf()(memory)?.every(({ time }) => Date.parse(time) > born),
    );
  };
}
