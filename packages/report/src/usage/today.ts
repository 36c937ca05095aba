import { groupBy, memoize, memoizeWeakly, sumOf } from '@memfleet/base/files';
import {
  type Agent,
  contextOf,
  type Fleet,
  FORK,
  mainBlocks,
  mainThread,
  subagentBlocks,
  subagentThread,
} from '@memfleet/model';
import { type Tokenizer, tokenizerOf } from '@memfleet/model/claude-code';
import { factorOf } from '../fit.ts';
import { isOfKind } from '../moves.ts';
import type { Origin } from './bill.ts';
import type { Account } from './ledger.ts';
import { usdPaid } from './money.ts';
import { partsOfBlocks } from './parts.ts';
import { costPerToken, warmAmong } from './spawn.ts';

interface TextToday {
  key: string;
  about: Origin;
  usd: number;
  /** Summed over all the requests. */
  tokens: number;
}

/**
 * What each text that a thread gets today would have cost in the account's requests. Advice is priced on this and not on
 * the bill, since what an earlier change has saved cannot be saved again.
 */
export const textsToday = memoizeWeakly((fleet: Fleet) =>
  memoize((agent: Agent) => memoize((account: Account) => textsOf(fleet, agent, account))),
);

function textsOf(fleet: Fleet, agent: Agent, { subagent, spawns, texts }: Account): TextToday[] {
  const context = contextOf(fleet, agent);
  const { model } = subagent ? subagentThread(context, subagent) : mainThread(context);
  const tokenizer = tokenizerOf(model.id);
  const warm = warmAmong(spawns);
  const rates = [...groupBy(spawns, ({ first }) => tokenizerOf(first.model))].map(([name, own]) => ({
    name,
    requests: sumOf(own, ({ requests, shrinkage }) => requests * shrinkage),
    inherited: sumOf(own, (spawn) => costPerToken(spawn, false)),
    inBrief: sumOf(own, (spawn) => costPerToken(spawn, warm.has(spawn))),
  }));
  const parts = (subagent ? subagentBlocks(context, subagent) : mainBlocks(context)).flatMap((block) =>
    partsOfBlocks([block], fleet.root).map((part) => ({
      ...part,
      isInBrief: block.channel === 'agent-prompt',
    })),
  );
  return [...groupBy(parts, ({ key }) => key)].flatMap(([key, own]) => {
    const { channel, path, section, isInBrief } = own[0] as (typeof parts)[number];
    const sizeFor = (name: Tokenizer) => factorOf(fleet, name) * sumOf(own, ({ size }) => size[name]);
    const text = { key, about: { channel, path, section } };
    // A brief changes whether these texts are cached, so each spawn is priced again. A fork uses its parent's cache.
    if (subagent && subagent !== FORK && (isOfKind('instructions', channel) || isOfKind('index', channel))) {
      const total = (rate: 'requests' | 'inherited' | 'inBrief') =>
        sumOf(rates, (one) => sizeFor(one.name) * one[rate]);
      return { ...text, usd: total(isInBrief ? 'inBrief' : 'inherited'), tokens: total('requests') };
    }
    const paid = texts.get(key);
    if (!paid || paid.written + paid.read === 0) return [];
    const carried = paid.written + paid.read;
    const tokens = Math.min(carried, sizeFor(tokenizer) * paid.requests);
    return { ...text, usd: (usdPaid(paid) * tokens) / carried, tokens };
  });
}
