import { sumOf } from '@memfleet/base/files';
import {
  type CostState,
  noTokens,
  promptTokensOf,
  type Tokens,
  tokensBeyond,
} from '@memfleet/model/transcripts';
import { addSum, noSum, priced, type Sum, totalOf, usdOf } from './money.ts';
import type { ThreadUsage } from './thread.ts';

/** The client's own totals, by the time at which their counting began. */
export type Counts = Map<number, CostState[]>;

/** A session's replies, set against the client's own total. */
export interface Settlement {
  /** The client's own total. Undefined if it has none, or the total includes time before the period. */
  usd: number | undefined;
  /** The client's cost divided by the cost at memfleet's list prices. Undefined if the client gives no cost. */
  scale: number | undefined;
  /** What the client counted beyond the recorded replies, such as compactions. Undefined if it has no total. */
  other: Sum | undefined;
}

export function settle(main: ThreadUsage, spawns: ThreadUsage[], earlier: Counts, since: number): Settlement {
  const requests = [main, ...spawns].flatMap((thread) => thread.requests);
  const replies = totalOf(requests.map(priced));
  const own = ownCountOf(main, earlier, since);
  const last = main.costs.at(-1);
  const listed = sumOf(last?.models ?? [], (model) => usdOf(priced(model)));
  const scale = last?.usd !== undefined && listed > 0 ? last.usd / listed : undefined;
  if (!own) return { usd: undefined, scale, other: undefined };

  const model = requests[0]?.model ?? '';
  const other = priced({ model, tokens: tokensBeyond(own.tokens, replies.tokens), longWrite: 0 });
  // A run that is still going, or was killed, has replies that the total lacks.
  if (own.usd === undefined || promptTokensOf(own.tokens) < promptTokensOf(replies.tokens))
    return { usd: own.usd, scale, other: addSum(noSum(), other, scale) };
  const ofReplies = usdOf(other) > 0 ? Math.min(own.usd, (scale ?? 1) * usdOf(replies)) : own.usd;
  return {
    usd: own.usd,
    scale: ofReplies / usdOf(replies),
    other: addSum(noSum(), other, (own.usd - ofReplies) / (usdOf(other) || 1)),
  };
}

/**
 * The client's own total for one session. Undefined if part of it is from before the period. A forked session starts
 * from its parent's total, which is subtracted. So call this for sessions in the order in which they began.
 */
function ownCountOf(
  { costs, isPartial }: ThreadUsage,
  earlier: Counts,
  since: number,
): { tokens: Tokens; usd: number | undefined } | undefined {
  const [first, last] = [costs[0], costs.at(-1)];
  if (!first || !last) return undefined;
  const ofParents = last.startTime ? (earlier.get(last.startTime) ?? []) : [];
  earlier.set(last.startTime, [...ofParents, ...costs]);
  const mostInherited = promptTokensOf(first.tokens) - promptTokensOf(first.replies);
  const [base] = ofParents
    .filter(({ tokens }) => promptTokensOf(tokens) <= mostInherited)
    .sort((a, b) => promptTokensOf(b.tokens) - promptTokensOf(a.tokens));
  if (isPartial || (!base && last.startTime && last.startTime < since)) return undefined;
  return {
    tokens: tokensBeyond(last.tokens, base?.tokens ?? noTokens()),
    usd: last.usd === undefined ? undefined : Math.max(0, last.usd - (base?.usd ?? 0)),
  };
}
