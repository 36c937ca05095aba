import { groupBy, shellWord, sumOf } from '@memfleet/base/files';
import { readHistory } from '@memfleet/history';
import { contextOf, type Fleet } from '@memfleet/model';
import type { Fetched, Money, Receipt, ReceiptRow, Start } from './bill.ts';
import type { Ledger } from './ledger.ts';
import { priced, usdOf, writtenOf } from './money.ts';
import { sparedIn } from './spared.ts';
import type { Spawn } from './spawn.ts';

const ENOUGH_SPAWNS = 5;
/** A fetch takes a request of its own, so it soon costs more than the section did in the brief. */
const KEEPS_FETCHING = { spawns: 3, share: 1 / 3 };
/** A smaller difference is not worth a verdict, however steady it is. */
const LEAST_DIFFERENCE = 0.02;

export interface Change {
  command: string | null;
  time: number;
  /** The time of the previous change. Earlier sessions had different context, so they are not compared. */
  from: number;
}

/** The user's last change that was not undone. Automatic changes, and `memory` and `sync` subcommands, do not count. */
export function changeIn({ root, environment }: Fleet, ledgers: Ledger[], given?: Date): Change | undefined {
  const changes = readHistory(root, environment.stateDir).flatMap(({ status, isAutomatic, command, time }) =>
    status === 'applied' && !isAutomatic && command && time && !/^(?:memory|sync) /.test(command)
      ? { command, time: Date.parse(time) }
      : [],
  );
  const last = given ? { command: null, time: given.getTime() } : changes[0];
  if (!last) return undefined;
  // Changes with no session between them count as one.
  const lastBefore = ledgers
    .flatMap(({ beginnings }) => beginnings)
    .reduce((latest, begun) => (begun < last.time ? Math.max(latest, begun) : latest), 0);
  return { ...last, from: changes.find(({ time }) => time <= lastBefore)?.time ?? 0 };
}

export function receiptOf(
  fleet: Fleet,
  ledgers: Ledger[],
  { command, time, from }: Change,
  money: (usd: number) => Money,
): Receipt {
  const startOf = (spawns: Spawn[]): Start | null =>
    spawns.length === 0
      ? null
      : {
          spawns: spawns.length,
          written: Math.round(meanOf(spawns.map(({ first }) => writtenOf(first.tokens)))),
          read: Math.round(meanOf(spawns.map(({ first }) => first.tokens.cacheRead))),
          usd: money(meanOf(spawns.map(startCostOf))).usd,
        };
  const subagents = ledgers.flatMap(({ agent, subagents: accounts }) =>
    [...accounts].map(([subagent, { spawns }]): ReceiptRow => {
      // Another model has other prices, and may count the same text differently.
      const model = spawns.toSorted((a, b) => b.start - a.start)[0]?.first.model;
      const alike = spawns.filter(({ first, begun }) => first.model === model && begun >= from);
      const before = alike.filter(({ begun }) => begun < time);
      const after = alike.filter(({ begun }) => begun >= time);
      const hasBrief = agent && sparedIn(contextOf(fleet, agent))(subagent);
      return {
        agent: agent?.name ?? null,
        subagent,
        before: startOf(before),
        after: startOf(after),
        verdict: verdictOn(before.map(startCostOf), after.map(startCostOf)),
        fetchingSpawns: hasBrief ? after.filter(({ fetched }) => fetched.length > 0).length : null,
        fetched: fetchedBy(subagent, after),
      };
    }),
  );
  const spawnsOf = ({ before, after }: ReceiptRow) => (before?.spawns ?? 0) + (after?.spawns ?? 0);
  return {
    command,
    time: new Date(time).toISOString(),
    enoughSpawns: ENOUGH_SPAWNS,
    subagents: subagents.filter(spawnsOf).sort((a, b) => spawnsOf(b) - spawnsOf(a)),
  };
}

/** The cost of a spawn's first prompt. List prices keep sessions with and without a client's total comparable. */
const startCostOf = ({ first }: Spawn) => usdOf(priced({ ...first, tokens: { ...first.tokens, output: 0 } }));

const meanOf = (values: number[]) => sumOf(values, (value) => value) / values.length;

/** A difference counts if it is over twice its standard error. */
function verdictOn(before: number[], after: number[]): ReceiptRow['verdict'] {
  if (Math.min(before.length, after.length) < ENOUGH_SPAWNS) return 'too-few';
  const variance = sumOf([before, after], (values) => {
    const mean = meanOf(values);
    return meanOf(values.map((value) => (value - mean) ** 2)) / (values.length - 1);
  });
  const difference = meanOf(after) - meanOf(before);
  if (Math.abs(difference) <= Math.max(2 * Math.sqrt(variance), LEAST_DIFFERENCE * meanOf(before)))
    return 'unclear';
  return difference < 0 ? 'cheaper' : 'dearer';
}

function fetchedBy(subagent: string, spawns: Spawn[]): Fetched[] {
  const often = Math.max(KEEPS_FETCHING.spawns, KEEPS_FETCHING.share * spawns.length);
  return [
    ...groupBy(
      spawns.flatMap(({ fetched }) => fetched),
      (section) => section,
    ),
  ]
    .map(([{ id, path }, { length }]) => ({
      id,
      path,
      spawns: length,
      command: length >= often ? `memfleet slim --to ${shellWord(`=${id}=+${subagent}`)}` : null,
    }))
    .sort((a, b) => b.spawns - a.spawns);
}
