import { groupBy, plural, sumOf } from '@memfleet/base/files';
import { CHANNELS, type Fleet } from '@memfleet/model';
import type { Bill, Carried, Spend, ThreadName, ThreadSpend } from '@memfleet/report';
import { textsAmong, together } from '../texts.ts';
import { BLANK, cost, count, dateOf, estimate, sentence, share } from './cells.ts';
import type { Chapter, Row, Table } from './data.ts';
import type { Names } from './names.ts';
import { threadName } from './threads.ts';

const ID = { id: 'money', title: 'Where does my money go?' };
const KINDS = ['read', 'written', 'output'] as const;
const SERIES = ['read from the cache', 'written to the cache', 'output'];
const HEADS = ['Cost', 'Share', 'Tokens written', 'Tokens read'];

export function moneyChapter(fleet: Fleet, bill: Bill | null, since: string, names: Names): Chapter {
  const period = `since ${dateOf(since)}`;
  if (!bill) {
    const rest = sentence(`No transcript on this machine has a request of these agents ${period}.`);
    const note = sentence(
      'With no sessions there is no bill. `--since` reaches further back. The sizes below need none.',
    );
    return { ...ID, answer: { lead: 'Not known yet', rest }, parts: [{ note }] };
  }
  const nameOf = ({ agent, subagent, kind }: ThreadName & Partial<ThreadSpend>) => {
    const own = subagent
      ? names.subagent(subagent)
      : kind === 'other'
        ? 'compaction and the like'
        : 'main thread';
    return agent === null ? `${names.agent(agent)} › ${own}` : threadName(fleet, names.agent(agent), own);
  };
  const measured = (name: string, spend: Spend): Row => ({
    name,
    cells: [
      cost(spend),
      share(spend),
      ...[spend.written, spend.read, spend.output].map(({ tokens }) => count(tokens)),
    ],
    bar: KINDS.map((kind) => spend[kind].share),
  });
  const total = { ...measured('Total', bill.total), bar: undefined };

  const days: Table = {
    title: 'By day',
    note: 'By UTC date, with compactions. Cost is at list prices, which a subscription does not pay.',
    heads: ['Day', ...HEADS, 'Output'],
    series: SERIES,
    rows: bill.days.map((day) => measured(day.day, day)),
    total,
  };
  const threads: Table = {
    title: 'By subagent',
    note: `From the API's own counts. Written tokens were sent anew, and are ${share(bill.total.written).text} of the bill. Read ones came from the cache, and are ${share(bill.total.read).text}. A start is a session or a spawn.`,
    heads: ['Thread', ...HEADS, 'Output', 'Starts', 'Requests'],
    series: SERIES,
    rows: bill.threads.map((thread) => {
      const row = measured(nameOf(thread), thread);
      return { ...row, cells: [...row.cells, count(thread.starts), count(thread.requests)] };
    }),
    total: { ...total, cells: [...total.cells, BLANK, BLANK] },
  };
  const agents: Table = {
    title: 'By agent',
    note: bill.threads.some(({ agent }) => agent === null)
      ? `"${names.agent(null)}" has the sessions of agents that are gone, or that start alike.`
      : undefined,
    heads: ['Agent', 'Cost', 'Share'],
    series: SERIES,
    rows: [...groupBy(bill.threads, ({ agent }) => agent)]
      .sort(([, a], [, b]) => together(b).share - together(a).share)
      .map(([agent, own]) => ({
        name: names.agent(agent),
        cells: [cost(together(own)), share(together(own))],
        bar: KINDS.map((kind) => sumOf(own, (thread) => thread[kind].share)),
      })),
  };
  const estimated = (spend: Carried) => [
    cost(spend, '~'),
    share(spend),
    estimate(spend.written.tokens),
    estimate(spend.read.tokens),
  ];
  const sections: Table = {
    title: 'By section',
    note: 'An estimate of what each of your texts cost, in all the requests that carried it.',
    heads: ['Text', ...HEADS, 'Paid most by'],
    series: SERIES,
    rows: textsAmong(bill.sections).map((section) => ({
      ...(section.count > 1
        ? {
            name: CHANNELS[section.channel].label,
            detail: plural(section.count, CHANNELS[section.channel].entry ?? ''),
          }
        : names.piece(section)),
      cells: [...estimated(section), { text: section.threads[0] ? nameOf(section.threads[0]) : '' }],
      bar: [section.read.share, section.written.share],
    })),
    total: {
      name: 'The rest',
      detail: "the conversation, tools and the client's own text",
      cells: [cost(bill.rest, '~'), share(bill.rest), BLANK, BLANK, BLANK],
    },
  };

  const taken = (start: string, [row]: Row[]) =>
    row ? ` ${start} ${row.name} (${row.cells[1]?.text}).` : '';
  const answer = {
    lead: bill.total.usd === null ? 'Prices not known' : cost(bill.total).text,
    rest: [
      `${plural(bill.total.sessions, 'session')} and ${plural(bill.total.spawns, 'spawn')} ${period}.`,
      taken('The largest share went to', threads.rows),
      taken('The dearest of your texts is', sections.rows),
    ],
  };
  return {
    ...ID,
    answer,
    parts: [
      { days },
      ...(agents.rows.length > 1 || agents.note ? [{ table: agents }] : []),
      { table: threads },
      ...(sections.rows.length > 0 ? [{ table: sections }] : []),
    ],
  };
}
