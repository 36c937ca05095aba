import { groupBy, listOf, plural, sumOf, unique } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { describeFit, fitsOf } from '../fit.ts';
import type { Bill, Carried, Money, Spend, ThreadSpend } from './bill.ts';
import { curesOf } from './cures.ts';
import { type Ledger, payersIn, textsIn } from './ledger.ts';
import { type Paid, type Sum, totalOf, usdOf, usdPaid, writtenOf } from './money.ts';
import { type Change, receiptOf } from './receipt.ts';
import { type Saving, savingsOfDrops } from './savings.ts';

/** A smaller share of the bill is not worth anyone's time. */
const WORTHWHILE_SHARE = 0.01;
/** With a larger share of the bill at assumed prices, no dollars are shown. */
const MOST_UNPRICED = 0.05;

const rounded = (value: number) => Math.round(value * 1e8) / 1e8;
const dearestFirst = (a: Money, b: Money) => b.share - a.share;
const unpricedIn = (ledgers: Ledger[]) => unique(ledgers.flatMap(({ unpriced }) => [...unpriced.keys()]));

export function billOf(
  fleet: Fleet,
  ledgers: Ledger[],
  { change, moves, skippedLines }: { change: Change | undefined; moves: Saving[]; skippedLines: number },
): Bill {
  const payers = payersIn(ledgers);
  const total = totalOf(ledgers.flatMap(({ days }) => [...days.values()]));
  const whole = usdOf(total);
  const isPriced =
    sumOf(ledgers, ({ unpriced }) => sumOf(unpriced.values(), Number)) <= MOST_UNPRICED * whole;
  const money = (usd: number): Money => ({
    usd: isPriced ? rounded(usd) : null,
    share: rounded(usd / (whole || 1)),
  });
  const charge = (tokens: number, usd: number) => ({ tokens: Math.round(tokens), ...money(usd) });
  const spend = (sum: Sum): Spend => ({
    ...money(usdOf(sum)),
    written: charge(writtenOf(sum.tokens), sum.usd.written),
    read: charge(sum.tokens.cacheRead, sum.usd.read),
    output: charge(sum.tokens.output, sum.usd.output),
    tokens: sum.tokens,
  });
  const carried = (paid: Paid): Carried => ({
    ...money(usdPaid(paid)),
    written: charge(paid.written, paid.writtenUsd),
    read: charge(paid.read, paid.readUsd),
  });

  const threads = ledgers.flatMap(({ agent, accounts, other }): ThreadSpend[] => {
    const name = agent?.name ?? null;
    return [
      ...accounts.map(({ subagent, starts, requests, sum }): ThreadSpend => {
        return {
          agent: name,
          subagent,
          kind: subagent ? 'subagent' : 'main',
          starts,
          requests,
          ...spend(sum),
        };
      }),
      { agent: name, subagent: null, kind: 'other', starts: null, requests: null, ...spend(other) },
    ];
  });
  const startsOf = (kind: ThreadSpend['kind']) =>
    sumOf(threads, (one) => (one.kind === kind ? (one.starts ?? 0) : 0));
  const texts = textsIn(payers);
  const least = WORTHWHILE_SHARE * whole;
  return {
    total: { sessions: startsOf('main'), spawns: startsOf('subagent'), ...spend(total) },
    days: [
      ...groupBy(
        ledgers.flatMap(({ days }) => [...days]),
        ([day]) => day,
      ),
    ]
      .map(([day, own]) => ({ day, ...spend(totalOf(own.map(([, sum]) => sum))) }))
      .sort((a, b) => a.day.localeCompare(b.day)),
    threads: threads.filter(({ tokens }) => Object.values(tokens).some(Boolean)).sort(dearestFirst),
    sections: texts
      .map(({ origin, total: all, paid }) => ({
        ...origin,
        ...carried(all),
        threads: paid
          .map(([{ agent, account }, own]) => ({
            agent: agent?.name ?? null,
            subagent: account.subagent,
            ...carried(own),
          }))
          .sort(dearestFirst),
      }))
      .sort(dearestFirst),
    rest: money(Math.max(0, whole - sumOf(texts, (text) => usdPaid(text.total)))),
    advice: [...moves, ...savingsOfDrops(fleet, ledgers), ...curesOf(fleet, ledgers, least)]
      .filter(({ usd }) => usd > 0 && usd >= least)
      .sort((a, b) => b.usd - a.usd)
      .map(({ usd, ...advice }) => ({ ...advice, saving: money(usd) })),
    receipt: change ? receiptOf(fleet, ledgers, change, money) : null,
    unpricedModels: unpricedIn(ledgers).filter(Boolean),
    warnings: [...warningsOn(ledgers, isPriced, skippedLines), ...fitsOf(fleet).map(describeFit)],
  };
}

function warningsOn(ledgers: Ledger[], isPriced: boolean, skippedLines: number): string[] {
  const unpriced = unpricedIn(ledgers);
  const assumed = sumOf(ledgers, (ledger) => ledger.assumedThreads);
  const uncounted = sumOf(ledgers, (ledger) => ledger.uncountedCompactions);
  return [
    skippedLines > 0 && `${plural(skippedLines, 'damaged line')} of the transcripts could not be read.`,
    unpriced.length > 0 &&
      `No price is known for ${listOf(
        unpriced.map((model) => model || 'a model with no name'),
        3,
      )}, so ${isPriced ? 'those few requests are priced' : 'there are no dollars, and shares are weighed'} as for the default model.`,
    uncounted > 0 &&
      `The bill lacks ${plural(uncounted, 'compaction')}, in sessions that have not ended or that began before the period.`,
    assumed > 0 &&
      `The transcripts of ${plural(assumed, 'thread')} do not say what was loaded, so today's files stand in.`,
  ].filter((warning) => warning !== false);
}
