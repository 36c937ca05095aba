import { sumOf, unique } from '@memfleet/files';
import { type AgentContext, DEFAULT_SUBAGENT, subagentBlocks, subagentTypes } from '@memfleet/model';
import { sparedSectionsOf } from '@memfleet/slim';
import { spawnHistoryOf } from '@memfleet/transcripts';
import { type Amount, amountOf } from './totals.ts';

export interface SubagentReport {
  type: string;
  /** It has a definition in `.claude/agents`. */
  isNamed: boolean;
  /** What one spawn is given. */
  each: Amount;
  /** The sections that its brief leaves out. Null if it has no brief. */
  spared: { id: string; chars: number }[] | null;
  /** How many the transcripts have. */
  spawns: number | null;
}

export interface SpawnRate {
  source: 'transcripts' | 'given';
  /** The days that the transcripts span. */
  days: number | null;
  perDay: number;
  tokensPerDay: number;
}

function sparedBy({ fleet, definitions }: AgentContext, type: string): SubagentReport['spared'] {
  const definition = definitions.find(({ name }) => name === type);
  const spared = definition && sparedSectionsOf(fleet).get(fleet.files.realPath(definition.path));
  return spared?.map(({ id, text }) => ({ id, chars: text.length })) ?? null;
}

/** `assumedPerDay` stands in for an agent that has no transcripts. */
export function reportSpawns(
  context: AgentContext,
  assumedPerDay: number | undefined,
): { subagents: SubagentReport[]; spawns: SpawnRate | null } {
  const history = spawnHistoryOf(context.fleet, context.agent, DEFAULT_SUBAGENT);
  const subagents = unique([...subagentTypes(context), ...(history?.counts.keys() ?? [])]).map((type) => ({
    type,
    isNamed: context.definitions.some(
      (definition) => definition.name === type && definition !== context.role,
    ),
    each: amountOf(subagentBlocks(context, type)),
    spared: sparedBy(context, type),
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
  const tokensPerDay = assumedPerDay * amountOf(subagentBlocks(context)).tokens;
  return { subagents, spawns: { source: 'given', days: null, perDay: assumedPerDay, tokensPerDay } };
}
