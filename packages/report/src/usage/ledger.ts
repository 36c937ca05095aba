import { memoize, sumOf } from '@memfleet/base/files';
import type { Agent } from '@memfleet/model';
import { nthPartOf } from '@memfleet/model/transcripts';
import type { Origin } from './bill.ts';
import type { Settlement } from './cost.ts';
import {
  addPaid,
  addSum,
  listPricesOf,
  noSum,
  nothingPaid,
  type Paid,
  priced,
  type Sum,
  usdOf,
} from './money.ts';
import { type Spawn, spawnIn } from './spawn.ts';
import type { ThreadUsage } from './thread.ts';

const DAY_MS = 86_400_000;

/** The main threads of one agent, or its spawns of one type. */
export interface Account {
  /** `null` for the main thread. */
  subagent: string | null;
  starts: number;
  requests: number;
  sum: Sum;
  /** By the key of each text. */
  texts: Map<string, Origin & Paid>;
  spawns: Spawn[];
}

const accountFor = (subagent: string | null): Account => ({
  subagent,
  starts: 0,
  requests: 0,
  sum: noSum(),
  texts: new Map(),
  spawns: [],
});

const dayOf = memoize((day: number) => new Date(day * DAY_MS).toISOString().slice(0, 10));

/** One agent's sums, to which each session is added as it is read. */
export class Ledger {
  readonly agent: Agent | undefined;
  readonly main = accountFor(null);
  readonly subagents = new Map<string, Account>();
  readonly other = noSum();
  readonly days = new Map<string, Sum>();
  /** The sum of the client's own totals, and how many sessions have such a total. */
  readonly cost = { usd: 0, sessions: 0 };
  /** Dollars at a price that is only assumed, by model. */
  readonly unpriced = new Map<string, number>();
  /** When each session began. */
  readonly beginnings: number[] = [];
  assumedThreads = 0;
  uncountedCompactions = 0;

  constructor(agent: Agent | undefined) {
    this.agent = agent;
  }

  get accounts(): Account[] {
    return [this.main, ...this.subagents.values()];
  }

  addSession(
    begun: number,
    main: ThreadUsage,
    spawns: [type: string, ThreadUsage][],
    { usd, scale, other }: Settlement,
  ): void {
    this.beginnings.push(begun);
    this.#add(this.main, main, scale);
    for (const [type, thread] of spawns.filter(([, { requests }]) => requests.length > 0)) {
      const account = this.subagents.get(type) ?? accountFor(type);
      this.subagents.set(type, account);
      this.#add(account, thread, scale);
      const spawn = spawnIn(thread, begun, scale ?? 1);
      if (spawn) account.spawns.push(spawn);
    }
    this.cost.usd += usd ?? 0;
    this.cost.sessions += Number(usd !== undefined);

    const threads = [main, ...spawns.map(([, thread]) => thread)];
    const compactions = threads.flatMap((thread) => thread.compactions);
    if (!other) this.uncountedCompactions += compactions.length;
    if (!other || Object.values(other.tokens).every((count) => count === 0)) return;
    addSum(this.other, other);
    // `other` has no dates, so it is split evenly among the compactions. With none, it goes to the last reply's day.
    const times =
      compactions.length > 0
        ? compactions
        : [Math.max(...threads.map(({ requests }) => requests.at(-1)?.time ?? 0))];
    for (const [index, time] of times.entries())
      addSum(
        this.#dayAt(time),
        { ...other, tokens: nthPartOf(other.tokens, index, times.length) },
        1 / times.length,
      );
  }

  #dayAt(time: number): Sum {
    const day = dayOf(Math.floor(time / DAY_MS));
    if (!this.days.has(day)) this.days.set(day, noSum());
    return this.days.get(day) as Sum;
  }

  #add(account: Account, { requests, load, isAssumed }: ThreadUsage, scale: number | undefined): void {
    account.starts++;
    account.requests += requests.length;
    this.assumedThreads += Number(isAssumed && requests.length > 0);
    for (const request of requests) {
      const { model, time } = request;
      const sum = priced(request);
      addSum(account.sum, sum, scale);
      addSum(this.#dayAt(time), sum, scale);
      if (scale === undefined && !listPricesOf(model).isKnown)
        this.unpriced.set(model, (this.unpriced.get(model) ?? 0) + usdOf(sum));
    }
    for (const batch of load.batches.filter(({ written, read }) => written + read > 0)) {
      const whole = sumOf(batch.parts, ({ size }) => size[batch.tokenizer]);
      for (const { key, channel, path, section, size } of batch.parts) {
        const text = account.texts.get(key) ?? { channel, path, section, ...nothingPaid() };
        account.texts.set(key, addPaid(text, batch, size[batch.tokenizer] / whole, scale));
      }
    }
  }
}

/** Each text with what it cost each of these accounts. */
export function textsIn<Payer extends { account: Account }>(payers: Payer[]) {
  const texts = new Map<string, { key: string; origin: Origin; total: Paid; paid: [Payer, Paid][] }>();
  for (const payer of payers)
    for (const [key, { channel, path, section, ...paid }] of payer.account.texts) {
      if (Math.round(paid.written) + Math.round(paid.read) === 0) continue;
      const text = texts.get(key) ?? {
        key,
        origin: { channel, path, section },
        total: nothingPaid(),
        paid: [],
      };
      texts.set(key, text);
      addPaid(text.total, paid);
      text.paid.push([payer, paid]);
    }
  return [...texts.values()];
}

export const payersIn = (ledgers: Ledger[]): { agent: Agent | undefined; account: Account }[] =>
  ledgers.flatMap(({ agent, accounts }) => accounts.map((account) => ({ agent, account })));
