import { formatNumber, groupBy, plural } from '@memfleet/base/files';
import { CHANNELS } from '@memfleet/model';
import type { Bill, Money, Move, SectionSpend, Spend, ThreadName, Usage } from '@memfleet/report';
import type { ReportSection } from './document.ts';
import { formatMoney, formatShare, originLabel } from './money.ts';
import { receiptSection } from './receipt.ts';
import { cyan, type Line } from './text.ts';
import { joined, textsAmong, together } from './texts.ts';

const MOST_TEXTS = 12;
const MOST_ADVICE = 8;
const NO_AGENT = 'not told apart';

type Show = (path: string) => string;
type NameOf = (thread: ThreadName) => string;

const SPEND_HEADS = ['Written', 'Read', 'Output', 'Cost', 'Share'];
const cellsOf = ({ written, read, output, usd, share }: Spend) => [
  ...[written, read, output].map(({ tokens }) => formatNumber(tokens)),
  formatMoney(usd),
  formatShare(share),
];
const columnsAfterFirst = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

const ROUNDED = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const estimateOf = ({ usd, share }: Money) => [
  usd === null ? '?' : `~${formatMoney(usd)}`,
  formatShare(share),
];

/** `fleetArgs` is appended to each command, so that it works from the user's directory. */
export function usageSections(
  { since, agents, bill, transcripts }: Usage,
  moves: Move[],
  show: Show,
  fleetArgs: string,
): ReportSection[] {
  const heading = `Usage since ${since.slice(0, 16).replace('T', ' ')} UTC`;
  if (!bill) {
    const { skippedLines } = transcripts;
    const damaged = skippedLines > 0 ? ` ${plural(skippedLines, 'damaged line')} could not be read.` : '';
    const list = [`No transcript on this machine has a request of these agents in that period.${damaged}`];
    return [{ parts: [{ heading }, { list }] }];
  }
  const of = (agent: string | null) =>
    agents.length > 1 || !agent ? ` (${agent ? `of ${agent}` : NO_AGENT})` : '';
  const nameOf: NameOf = ({ agent, subagent }) => (subagent ?? 'main thread') + of(agent);
  const { total, threads, warnings } = bill;
  const known = (count: number | null) => (count === null ? '?' : formatNumber(count));
  const rows = threads.map((thread) => [
    thread.kind === 'other' ? `compaction and the like${of(thread.agent)}` : nameOf(thread),
    known(thread.starts),
    known(thread.requests),
    ...cellsOf(thread),
  ]);
  const legends = [
    `Written tokens were sent anew, and are ${formatShare(total.written.share)} of the bill. Read ones came from the cache, and are ${formatShare(total.read.share)}.`,
    'Cost is at list prices, which a subscription does not pay.',
    ...(agents.some(({ name }) => name === null)
      ? [`"${NO_AGENT}" has the sessions of agents that are gone, or that start alike.`]
      : []),
    ...warnings,
  ];
  return [
    {
      parts: [
        {
          heading,
          aside: `measured: ${plural(total.sessions, 'session')} and ${plural(total.spawns, 'spawn')}`,
        },
        {
          table: [
            ['Thread', 'Starts', 'Requests', ...SPEND_HEADS],
            ...rows,
            ['in all', '', '', ...cellsOf(total)],
          ],
          alignRight: columnsAfterFirst(7),
        },
        ...legends.map((legend) => ({ legend })),
      ],
    },
    ...(agents.length > 1 ? [agentsSection(bill)] : []),
    ...(bill.sections.length > 0 ? [textsSection(bill, nameOf, show)] : []),
    ...lossesSection(moves, fleetArgs),
    adviceSection(bill, show, fleetArgs),
    ...(bill.receipt ? [receiptSection(bill.receipt, nameOf, fleetArgs)] : []),
    {
      folded: true,
      parts: [
        { heading: 'By day', aside: 'in UTC, compactions included' },
        {
          table: [['Day', ...SPEND_HEADS], ...bill.days.map((one) => [one.day, ...cellsOf(one)])],
          alignRight: columnsAfterFirst(5),
        },
      ],
    },
  ];
}

function agentsSection({ threads }: Bill): ReportSection {
  const rows = [...groupBy(threads, ({ agent }) => agent)]
    .map(([agent, own]) => ({ agent, ...together(own) }))
    .sort((a, b) => b.share - a.share)
    .map(({ agent, usd, share }) => [agent ?? NO_AGENT, formatMoney(usd), formatShare(share)]);
  return {
    parts: [{ heading: 'By agent' }, { table: [['Agent', 'Cost', 'Share'], ...rows], alignRight: [1, 2] }],
  };
}

function textsSection({ sections, rest }: Bill, nameOf: NameOf, show: Show): ReportSection {
  const texts = textsAmong(sections);
  const figures = ({ written, read, threads: [payer], ...money }: SectionSpend) => [
    ...[written, read].map(({ tokens }) => `~${ROUNDED.format(tokens)}`),
    ...estimateOf(money),
    payer ? `${nameOf(payer)}, ${formatShare(payer.share)}` : '',
  ];
  const labelOf = ({ count, ...text }: (typeof texts)[number]) => {
    const { label, entry = '' } = CHANNELS[text.channel];
    return count > 1 ? `${label}: ${plural(count, entry)}` : originLabel(text, show);
  };
  const smaller = texts.slice(MOST_TEXTS);
  const rows = [
    ...texts.slice(0, MOST_TEXTS).map((text) => [labelOf(text), ...figures(text)]),
    ...(smaller.length > 0 ? [[plural(smaller.length, 'smaller one'), ...figures(joined(smaller))]] : []),
    ["the conversation and the client's own", '', '', ...estimateOf(rest)],
  ];
  return {
    parts: [
      { heading: 'What those requests carried', aside: 'estimated' },
      {
        table: [['Text', 'Written', 'Read', 'Cost', 'Share', 'Most of it in'], ...rows],
        alignRight: columnsAfterFirst(4),
      },
    ],
  };
}

function adviceSection({ advice }: Bill, show: Show, fleetArgs: string): ReportSection {
  const heading = { heading: 'What would have saved most', aside: 'estimated on these sessions' };
  if (advice.length === 0)
    return { parts: [heading, { list: ['Nothing in your files would have saved 1% of this bill.'] }] };
  const savings = advice.map(
    ({ saving }) => (saving.usd === null ? '' : `${estimateOf(saving)[0]}, `) + formatShare(saving.share),
  );
  const list = advice.slice(0, MOST_ADVICE).map(
    ({ command, why, about: origin }, index): Line => [
      `${index + 1}. ${savings[index]}: `,
      command ? cyan(command + fleetArgs) : `by hand, ${origin ? originLabel(origin, show) : ''}:`,
      // Without colour, nothing else would show where the command ends.
      `${command ? '  #' : ''} ${why}.`,
    ],
  );
  const more = advice.length > MOST_ADVICE ? ` --format json has ${advice.length - MOST_ADVICE} more.` : '';
  return { parts: [heading, { list }, { legend: `Savings overlap, so they do not add up.${more}` }] };
}

/** Advice that ends a loss. It has no price, but comes before any saving. */
function lossesSection(moves: Move[], fleetArgs: string): ReportSection[] {
  const list = moves.flatMap(({ command, why, fixesLoss }): Line[] =>
    fixesLoss ? [[cyan(command + fleetArgs), ` ${why}.`]] : [],
  );
  return list.length > 0
    ? [{ parts: [{ heading: 'Do this first', aside: 'it ends a loss or a leak' }, { list }] }]
    : [];
}
