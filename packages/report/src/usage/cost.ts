import { type CostState, noTokens, promptTokensOf, type Tokens, tokensBeyond } from '@memfleet/transcripts';
import type { ThreadUsage } from './thread.ts';

/** The client's own totals, by the time at which their counting began. */
export type Counts = Map<number, CostState[]>;

/**
 * What the client itself counted for one session, if all of that is within the period. A session that was forked
 * starts from its parent's total, which is taken off. So sessions must come in the order in which they began.
 */
export function ownCountOf(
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
