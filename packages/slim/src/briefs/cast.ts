import { listOf, MemfleetError, sumOf, unique } from '@memfleet/base/files';
import { contextOf, DEFAULT_SUBAGENT, type Fleet } from '@memfleet/model';
import { isKnownToIgnoreOmit } from '@memfleet/model/claude-code';
import { lastClientVersionOf, spawnHistoryOf } from '@memfleet/model/transcripts';
import { gives } from '../places.ts';
import type { SlimRecord } from '../record.ts';
import { type Subagent, subagentsOf, wouldPay } from './subagents.ts';

/** Who has a brief after a run. */
export interface Cast {
  briefed: Subagent[];
  /** The subagents that would gain from a brief but get none, and those that lose theirs. */
  passedOver: { subagent: Subagent; why: string }[];
  unspawned: string[];
}

export const UNSPAWNED = 'the transcripts show no spawn';
export const NOT_NAMED = '--only leaves it out';

type SpawnCounter = (subagent: Subagent) => number | undefined;

/** How often each subagent was spawned. With no spawn at all in the transcripts, the count is unknown and not zero. */
export function spawnCountsOf(fleet: Fleet): SpawnCounter | undefined {
  const counts = new Map(
    fleet.agents.map((agent) => [agent, spawnHistoryOf(fleet, agent, DEFAULT_SUBAGENT)?.counts]),
  );
  const hasEvidence = ({ agents }: Subagent) => agents.some((agent) => counts.get(agent)?.size);
  if (!subagentsOf(fleet).some(hasEvidence)) return undefined;
  return (subagent) =>
    hasEvidence(subagent)
      ? sumOf(subagent.agents, (agent) => counts.get(agent)?.get(subagent.name) ?? 0)
      : undefined;
}

export interface CastOptions {
  budget: number;
  /** If this is absent, only the record says which subagents are never spawned. */
  spawnsOf?: SpawnCounter | undefined;
}

export function castOf(
  fleet: Fleet,
  { to, only, omit = [], unspawned = [] }: SlimRecord,
  { budget, spawnsOf }: CastOptions,
): Cast {
  const isNamed = ({ name }: Subagent) => omit.includes(name) || Boolean(only?.includes(name));
  const isDue = (subagent: Subagent) => {
    const selected = subagent.agents.filter((agent) => fleet.selected.includes(agent));
    const isSparedASection = Object.values(to).some((place) => gives(place, subagent.name) === false);
    // A subagent whose author set omitClaudeMd is meant to have no instructions.
    if (subagent.definition?.omitClaudeMd) return selected.length > 0 && omit.includes(subagent.name);
    return selected.some(
      (agent) => isNamed(subagent) || isSparedASection || contextOf(fleet, agent).inheritedChars > budget,
    );
  };
  const whyNot = (subagent: Subagent) => {
    if (subagent.obstacle || isNamed(subagent)) return subagent.obstacle;
    if (only) return NOT_NAMED;
    if (subagent.isBriefed) return undefined;
    if (!wouldPay(fleet, subagent, budget))
      return 'most of what it inherits is personal, or belongs to one launch dir';
    const spawns = spawnsOf?.(subagent);
    const isUnspawned = spawns === undefined ? unspawned.includes(subagent.name) : spawns === 0;
    return isUnspawned ? UNSPAWNED : undefined;
  };

  const verdicts = subagentsOf(fleet)
    .filter((subagent) => subagent.isBriefed || isDue(subagent))
    .map((subagent) => ({ subagent, why: whyNot(subagent) }));
  const briefed = verdicts.flatMap(({ subagent, why }) => (why ? [] : subagent));
  const passedOver = verdicts.flatMap(({ subagent, why }) => (why ? { subagent, why } : []));
  const stillUnspawned = subagentsOf(fleet).filter(
    (subagent) =>
      passedOver.some((one) => one.subagent === subagent && one.why === UNSPAWNED) ||
      (unspawned.includes(subagent.name) && !briefed.includes(subagent)),
  );
  return { briefed, passedOver, unspawned: unique(stillUnspawned.map(({ name }) => name)).sort() };
}

/** An old client would give a subagent its brief on top of all that it inherits. */
export function whyClientIsTooOld(fleet: Fleet, { agents }: Subagent): string | undefined {
  if (fleet.config.clientVersion) return undefined;
  const old = agents.flatMap((agent) => lastClientVersionOf(fleet, agent) ?? []).find(isKnownToIgnoreOmit);
  return old && `your last session ran Claude Code ${old}, which ignores omitClaudeMd. Update it first`;
}

/** Checks the names given to `--only` and `--omit`. */
export function assertCanBrief(fleet: Fleet, names: string[]): void {
  const all = subagentsOf(fleet);
  for (const name of names) {
    const own = all.filter((subagent) => subagent.name === name);
    const [first] = own;
    if (!first)
      throw new MemfleetError(`no subagent is defined with the name "${name}"`, {
        code: 'unknown-name',
        nextStep: `Choose from ${listOf(unique(all.map((one) => one.name)), 20)}.`,
      });
    if (own.every(({ obstacle }) => obstacle))
      throw new MemfleetError(`${name} can have no brief: ${first.obstacle}`, {
        code: 'usage',
        file: first.definition?.path,
        nextStep: 'Leave that name out.',
      });
  }
}
