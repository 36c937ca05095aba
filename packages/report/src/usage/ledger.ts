import { sumOf } from '@memfleet/files';
import { addTokens, noTokens, promptTokensOf, type Tokens } from '@memfleet/transcripts';
import type { ThreadUsage } from './thread.ts';
import type { BlockCost, ChangeEffect, Estimated, Measured, Sample } from './types.ts';

const DAY_MS = 86_400_000;

/** One agent's sums, to which each session is added as it is read. */
export class Ledger {
  sessions = 0;
  readonly other = noTokens();
  readonly cost = { usd: 0, sessions: 0 };
  readonly #main = { requests: 0, tokens: noTokens() };
  readonly #subagents = new Map<
    string,
    Measured['subagents'][number] & { firsts: { begun: number; tokens: number }[] }
  >();
  readonly #days = new Map<number, Tokens>();
  readonly #blocks = new Map<string, BlockCost>();
  #assumedThreads = 0;

  addMain(thread: ThreadUsage): void {
    this.#add(thread, this.#main, false);
  }

  /** `begun` is when its session began, since a session keeps the context that it began with. */
  addSpawn(type: string, thread: ThreadUsage, begun: number): void {
    if (thread.requests.length === 0) return;
    const sums = this.#subagents.get(type) ?? {
      type,
      spawns: 0,
      requests: 0,
      tokens: noTokens(),
      firsts: [],
    };
    this.#subagents.set(type, sums);
    sums.spawns++;
    if (thread.firstRequest !== undefined) sums.firsts.push({ begun, tokens: thread.firstRequest });
    this.#add(thread, sums, true);
  }

  #add(
    { requests, tokens, load, isAssumed }: ThreadUsage,
    sums: Measured['main'],
    isSubagent: boolean,
  ): void {
    sums.requests += requests.length;
    addTokens(sums.tokens, tokens);
    this.#assumedThreads += Number(isAssumed && requests.length > 0);
    for (const request of requests) {
      const day = Math.floor(request.time / DAY_MS);
      if (!Number.isNaN(day))
        this.#days.set(day, addTokens(this.#days.get(day) ?? noTokens(), request.tokens));
    }
    for (const { parts, size, written, read } of load.batches) {
      for (const { channel, path, section, tokens: own } of size > 0 ? parts : []) {
        const key = `${channel}\0${path}\0${section}`;
        const cost = this.#blocks.get(key) ?? {
          channel,
          path,
          section,
          tokens: 0,
          written: 0,
          read: 0,
          inSubagents: 0,
        };
        this.#blocks.set(key, cost);
        cost.written += (written * own) / size;
        cost.read += (read * own) / size;
        if (isSubagent) cost.inSubagents += ((written + read) * own) / size;
      }
    }
  }

  measured(change: Omit<ChangeEffect, 'firstRequests'> | undefined): Measured {
    const types = [...this.#subagents.values()].sort(
      (a, b) => promptTokensOf(b.tokens) - promptTokensOf(a.tokens),
    );
    const changedAt = Date.parse(change?.time ?? '');
    const firstRequests = types.map(({ type, firsts }) => ({
      type,
      before: sampleOf(firsts.filter(({ begun }) => begun < changedAt)),
      since: sampleOf(firsts.filter(({ begun }) => begun >= changedAt)),
    }));
    return {
      sessions: this.sessions,
      tokens: [this.#main.tokens, ...types.map(({ tokens }) => tokens), this.other].reduce(
        addTokens,
        noTokens(),
      ),
      main: this.#main,
      subagents: types.map(({ firsts, ...sums }) => sums),
      other: this.other,
      cost: this.cost.sessions > 0 ? { ...this.cost, usd: Math.round(this.cost.usd * 1e6) / 1e6 } : null,
      days: [...this.#days]
        .sort(([a], [b]) => a - b)
        .map(([day, tokens]) => ({ day: new Date(day * DAY_MS).toISOString().slice(0, 10), tokens })),
      change: change && firstRequests.some(({ before }) => before) ? { ...change, firstRequests } : null,
    };
  }

  estimated(measured: Measured): Omit<Estimated, 'moves'> {
    const blocks = [...this.#blocks.values()]
      .map((cost) => {
        const [written, read] = [Math.round(cost.written), Math.round(cost.read)];
        return {
          ...cost,
          tokens: written + read,
          written,
          read,
          inSubagents: Math.min(written + read, Math.round(cost.inSubagents)),
        };
      })
      .filter(({ tokens }) => tokens > 0)
      .sort((a, b) => b.tokens - a.tokens);
    const rest = Math.max(0, promptTokensOf(measured.tokens) - sumOf(blocks, ({ tokens }) => tokens));
    return { blocks, rest, assumedThreads: this.#assumedThreads };
  }
}

function sampleOf(firsts: { tokens: number }[]): Sample | null {
  const sizes = firsts.map(({ tokens }) => tokens).sort((a, b) => a - b);
  const [low, high] = [sizes[(sizes.length - 1) >> 1], sizes[sizes.length >> 1]];
  return low === undefined || high === undefined
    ? null
    : { spawns: sizes.length, tokens: Math.round((low + high) / 2) };
}
