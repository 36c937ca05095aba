import { sumOf } from '@memfleet/base/files';
import { promptTokensOf } from '@memfleet/model/transcripts';
import { type Ledger, payersIn, textsIn } from './ledger.ts';
import { totalOf } from './money.ts';
import type { Change } from './receipt.ts';
import type { Spawn } from './spawn.ts';
import type { AgentUsage, Estimated, Measured, Sample } from './types.ts';

/** One agent's part of the bill, in tokens. */
export function agentUsageOf(
  ledger: Ledger,
  change: Change | undefined,
  moves: Estimated['moves'],
): AgentUsage {
  const measured = measuredIn(ledger, change);
  const blocks = textsIn(payersIn([ledger]))
    .map(({ origin, total, paid }) => {
      const [written, read] = [Math.round(total.written), Math.round(total.read)];
      const inSubagents = sumOf(paid, ([{ account }, own]) =>
        account.subagent ? own.written + own.read : 0,
      );
      const tokens = written + read;
      return { ...origin, tokens, written, read, inSubagents: Math.min(tokens, Math.round(inSubagents)) };
    })
    .sort((a, b) => b.tokens - a.tokens);
  const rest = Math.max(0, promptTokensOf(measured.tokens) - sumOf(blocks, ({ tokens }) => tokens));
  return {
    name: ledger.agent?.name ?? null,
    measured,
    estimated: { blocks, rest, assumedThreads: ledger.assumedThreads, moves },
  };
}

function measuredIn(ledger: Ledger, change: Change | undefined): Measured {
  const { main, other, cost, days, accounts } = ledger;
  const types = [...ledger.subagents].sort(
    ([, a], [, b]) => promptTokensOf(b.sum.tokens) - promptTokensOf(a.sum.tokens),
  );
  const { command, time = 0 } = change ?? {};
  const firstRequests = types.map(([type, { spawns }]) => ({
    type,
    before: sampleOf(spawns.filter(({ begun }) => begun < time)),
    since: sampleOf(spawns.filter(({ begun }) => begun >= time)),
  }));
  return {
    sessions: main.starts,
    tokens: totalOf([...accounts.map(({ sum }) => sum), other]).tokens,
    main: { requests: main.requests, tokens: main.sum.tokens },
    subagents: types.map(([type, { starts, requests, sum }]) => ({
      type,
      spawns: starts,
      requests,
      tokens: sum.tokens,
    })),
    other: other.tokens,
    cost: cost.sessions > 0 ? { ...cost, usd: Math.round(cost.usd * 1e6) / 1e6 } : null,
    days: [...days].map(([day, { tokens }]) => ({ day, tokens })).sort((a, b) => a.day.localeCompare(b.day)),
    change:
      command && firstRequests.some(({ before }) => before)
        ? { command, time: new Date(time).toISOString(), firstRequests }
        : null,
  };
}

function sampleOf(spawns: Spawn[]): Sample | null {
  const sizes = spawns.map(({ first }) => promptTokensOf(first.tokens)).sort((a, b) => a - b);
  const [low, high] = [sizes[(sizes.length - 1) >> 1], sizes[sizes.length >> 1]];
  return low === undefined || high === undefined
    ? null
    : { spawns: sizes.length, tokens: Math.round((low + high) / 2) };
}
