import { sumOf } from '@memfleet/files';
import { type AgentContext, CHANNELS, type Channel, mainBlocks, subagentBlocks } from '@memfleet/model';
import type { Move, Spared } from '../moves.ts';
import { amountOf } from '../totals.ts';
import type { BlockCost, Estimated } from './types.ts';

const isOf = (spared: Spared, channel: Channel) =>
  spared === 'turn'
    ? CHANNELS[channel].paid === 'turn'
    : CHANNELS[channel].holds === spared && CHANNELS[channel].inherited;

/**
 * A move removes some share of a channel today, so it is estimated to have saved the same share of that channel's cost.
 */
export function savingsOf(context: AgentContext, moves: Move[], costs: BlockCost[]): Estimated['moves'] {
  return moves.flatMap(({ command, spares, agents, charsByAgent }) => {
    const chars = charsByAgent?.[agents.indexOf(context.agent.name)];
    if (!spares || !chars) return [];
    const blocks = spares === 'turn' ? mainBlocks(context) : subagentBlocks(context);
    const share = Math.min(1, chars / amountOf(blocks.filter(({ channel }) => isOf(spares, channel))).chars);
    const paid = sumOf(
      costs.filter(({ channel }) => isOf(spares, channel)),
      ({ tokens, inSubagents }) => (spares === 'turn' ? tokens : inSubagents),
    );
    return { command, tokens: Math.round(paid * share) };
  });
}
