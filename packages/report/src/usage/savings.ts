import { groupBy, memoize, shellWord, sumOf } from '@memfleet/base/files';
import {
  type Agent,
  contextOf,
  contextsOf,
  type Fleet,
  loadedCharsOf,
  mainBlocks,
  subagentBlocks,
} from '@memfleet/model';
import { sizeOfChars, type Tokenizer, tokenizerOf } from '@memfleet/model/claude-code';
import { firstBriefsOf, unusedInDefinitionsOf } from '@memfleet/slim';
import { factorOf } from '../fit.ts';
import { gainersOf, isOfKind, type Move, suggestMoves, type TextKind } from '../moves.ts';
import type { Advice } from './bill.ts';
import type { Account, Ledger } from './ledger.ts';
import { partsOfBlocks } from './parts.ts';
import { costPerToken, warmAmong } from './spawn.ts';
import { textsToday } from './today.ts';

export interface Saving extends Omit<Advice, 'saving'> {
  usd: number;
}

const SLIM = 'memfleet slim';

/** What each of the report's moves would have saved each agent. Moving text into the cache saves `usd` but no `tokens`. */
export function savingsOfMoves(fleet: Fleet, ledgers: Ledger[]) {
  const contexts = contextsOf(fleet);
  return suggestMoves(fleet, contexts, Number.POSITIVE_INFINITY).flatMap((move) =>
    move.spares
      ? {
          ...move,
          gains: ledgers.flatMap((ledger) => {
            const { agent } = ledger;
            if (!agent || !move.agents.includes(agent.name)) return [];
            const gains =
              move.command === SLIM ? ofBriefs(fleet, agent, ledger) : ofShare(fleet, agent, ledger, move);
            return {
              agent,
              usd: sumOf(gains, ({ usd }) => usd),
              tokens: sumOf(gains, ({ tokens }) => tokens),
            };
          }),
        }
      : [],
  );
}

/** Prices each past spawn as if it had a brief instead of what it inherits today. */
function ofBriefs(fleet: Fleet, agent: Agent, { subagents }: Ledger) {
  return firstBriefsOf(fleet)
    .filter(({ agents }) => agents.includes(agent.name))
    .flatMap(({ subagent, before, after, paidInFull }) => {
      const spawns = subagents.get(subagent)?.spawns ?? [];
      const warm = warmAmong(spawns);
      const parts = partsOfBlocks(subagentBlocks(contextOf(fleet, agent), subagent), fleet.root);
      const inheritedIn = memoize((tokenizer: Tokenizer) => {
        const tokensOf = (kind: TextKind) =>
          factorOf(fleet, tokenizer) *
          sumOf(parts, ({ channel, size }) => (isOfKind(kind, channel) ? size[tokenizer] : 0));
        return { instructions: tokensOf('instructions'), index: tokensOf('index') };
      });
      return spawns.map((spawn) => {
        const { instructions, index } = inheritedIn(tokenizerOf(spawn.first.model));
        const [brief, hook] = [
          (instructions * (after - paidInFull)) / before,
          (instructions * paidInFull) / before,
        ];
        return {
          usd:
            (instructions + index - hook) * costPerToken(spawn, false) -
            brief * costPerToken(spawn, warm.has(spawn)),
          tokens: (instructions + index - hook - brief) * spawn.shrinkage * spawn.requests,
        };
      });
    });
}

/** A move that removes a share of a channel's text saves the same share of what that text would have cost. */
function ofShare(
  fleet: Fleet,
  agent: Agent,
  ledger: Ledger,
  { spares = 'turn', agents, charsByAgent }: Move,
) {
  const context = contextOf(fleet, agent);
  const types: Account['subagent'][] = spares === 'turn' ? [null] : gainersOf(context, spares);
  const chars = charsByAgent?.[agents.indexOf(agent.name)] ?? 0;
  return ledger.accounts
    .filter(({ subagent }) => types.includes(subagent))
    .flatMap((account) => {
      const { subagent } = account;
      const blocks = subagent ? subagentBlocks(context, subagent) : mainBlocks(context);
      const whole = sumOf(blocks, (block) =>
        isOfKind(spares, block.channel) ? (loadedCharsOf(block) ?? 0) : 0,
      );
      const share = Math.min(1, chars / whole);
      return textsToday(fleet)(agent)(account)
        .filter(({ about }) => isOfKind(spares, about.channel))
        .map(({ usd, tokens }) => ({ usd: share * usd, tokens: share * tokens }));
    });
}

/** What `slim --drop` would have saved, for each part of its context that a subagent has never used. */
export function savingsOfDrops(fleet: Fleet, ledgers: Ledger[]): Saving[] {
  const drops = groupBy(
    unusedInDefinitionsOf(fleet),
    ({ subagent, part }) => `${SLIM} --drop ${shellWord(`${subagent}=${part}`)}`,
  );
  return [...drops].map(([command, own]) => ({
    command,
    why: `takes away what it does not use: ${own[0]?.evidence}`,
    about: null,
    usd: sumOf(own, ({ subagent, part, chars, charsOfTools, agents }) =>
      sumOf(ledgers, ({ agent, subagents }) => {
        const spawns = (agent && agents.includes(agent) && subagents.get(subagent)?.spawns) || [];
        // A listing comes with the task. The other parts come before the cache's mark.
        const listing = ['skills', 'agents'].includes(part) ? chars - charsOfTools : 0;
        const warm = warmAmong(spawns);
        return sumOf(spawns, (spawn) => {
          const tokenizer = tokenizerOf(spawn.first.model);
          const tokensOf = (count: number) => sizeOfChars(count)[tokenizer] * factorOf(fleet, tokenizer);
          return (
            tokensOf(listing) * costPerToken(spawn, false) +
            tokensOf(chars - listing) * costPerToken(spawn, warm.has(spawn))
          );
        });
      }),
    ),
  }));
}
