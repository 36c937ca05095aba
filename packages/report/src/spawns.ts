import { groupBy, memoizeWeakly, sumOf, unique } from '@memfleet/base/files';
import {
  type AgentContext,
  DEFAULT_SUBAGENT,
  type Fleet,
  subagentBlocks,
  subagentTypes,
} from '@memfleet/model';
import { Sessions, spawnHistoryOf } from '@memfleet/model/transcripts';
import { type Amount, amountOf, counterFor } from './totals.ts';
import { removedWorktreesOf } from './usage/checkouts.ts';
import { sparedIn } from './usage/spared.ts';

export interface SubagentReport {
  type: string;
  /** It has a definition in `.claude/agents`. */
  isNamed: boolean;
  /** What one spawn is given. */
  each: Amount;
  /** The sections that its brief leaves out. Null if it has no brief. */
  spared: { id: string; chars: number }[] | null;
  /** How many spawns the transcripts record. Null if the agent has no transcripts. */
  spawns: number | null;
}

export interface SpawnRate {
  source: 'transcripts' | 'given';
  /** The days that the transcripts span. */
  days: number | null;
  perDay: number;
  tokensPerDay: number;
}

export const spawnOf = (context: AgentContext, type: string): Amount =>
  amountOf(subagentBlocks(context, type), counterFor(context, type));

/** Each agent's sessions, including those of removed worktrees, as in the bill. Undefined if no worktree was removed. */
const sessionsWithRemoved = memoizeWeakly((fleet: Fleet) => {
  const removed = removedWorktreesOf(fleet);
  return removed.length > 0 ? groupBy(new Sessions(fleet, removed).all(), ({ agent }) => agent) : undefined;
});

/** `assumedPerDay` stands in for an agent that has no transcripts. */
export function reportSpawns(
  context: AgentContext,
  assumedPerDay: number | undefined,
): { subagents: SubagentReport[]; spawns: SpawnRate | null } {
  const { fleet, agent } = context;
  const sessions = sessionsWithRemoved(fleet)
    ?.get(agent)
    ?.map(({ file }) => file);
  const history = spawnHistoryOf(fleet, agent, DEFAULT_SUBAGENT, sessions);
  const subagents = unique([...subagentTypes(context), ...(history?.counts.keys() ?? [])]).map((type) => ({
    type,
    isNamed: context.definitions.some(
      (definition) => definition.name === type && definition !== context.role,
    ),
    each: spawnOf(context, type),
    spared: sparedIn(context)(type)?.map(({ id, chars }) => ({ id, chars })) ?? null,
    spawns: history ? (history.counts.get(type) ?? 0) : null,
  }));
  if (history) {
    const perDay = (amount: (subagent: SubagentReport) => number) =>
      sumOf(subagents, (subagent) => (subagent.spawns ?? 0) * amount(subagent)) / history.days;
    const tokensPerDay = Math.round(perDay(({ each }) => each.tokens));
    return {
      subagents,
      spawns: {
        source: 'transcripts',
        days: history.days,
        perDay: Math.round(perDay(() => 10)) / 10,
        tokensPerDay,
      },
    };
  }
  if (assumedPerDay === undefined) return { subagents, spawns: null };
  const tokensPerDay = assumedPerDay * spawnOf(context, DEFAULT_SUBAGENT).tokens;
  return { subagents, spawns: { source: 'given', days: null, perDay: assumedPerDay, tokensPerDay } };
}
