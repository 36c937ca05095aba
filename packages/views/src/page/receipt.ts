import { groupBy, listOf, plural } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import type { Receipt, Start } from '@memfleet/report';
import { VERDICTS } from '../money.ts';
import type { ActionOf } from './advice.ts';
import { cost, count, dateOf, sentence } from './cells.ts';
import type { Cell, Chapter, Step, Table } from './data.ts';
import type { Names } from './names.ts';
import { threadName } from './threads.ts';

const ID = { id: 'receipt', title: 'Did it work?' };

export function receiptChapter(
  fleet: Fleet,
  receipt: Receipt | null,
  names: Names,
  actionOf: ActionOf,
): Chapter {
  if (!receipt) {
    const rest = sentence('After a change and a few sessions, make this page again.');
    const note = sentence(
      "The sessions before memfleet's last change are compared with those since. For a change that you made by hand, give its time with `--changed`.",
    );
    return { ...ID, answer: { lead: 'Not known yet', rest }, parts: [{ note }] };
  }
  const { command, time, enoughSpawns, subagents } = receipt;
  const change = `${command ? `\`memfleet ${names.canShow(command) ? command : command.split(' ')[0]}\`` : 'the change'} on ${dateOf(time)}`;
  const rows = subagents.map((row) => ({
    ...row,
    name: threadName(fleet, names.agent(row.agent), names.subagent(row.subagent)),
  }));
  const table: Table = {
    title: 'The start of a spawn, before → since',
    note: `Means of first requests, from the API's own counts. A verdict takes ${enoughSpawns} spawns on each side, on one model. Fetched counts the spawns that went and read a section that the brief leaves out.`,
    heads: ['Subagent', 'Verdict', 'Spawns', 'Tokens written', 'Tokens read', 'Cost', 'Fetched'],
    rows: rows.map(({ name, verdict, before, after, fetchingSpawns }) => {
      const spawns = after?.spawns ?? 0;
      const both = (cellOf: (start: Start | null) => Cell) => ({
        text: `${cellOf(before).text} → ${cellOf(after).text}`,
        value: cellOf(after).value,
      });
      return {
        name,
        cells: [
          { text: VERDICTS[verdict], isAlarming: verdict === 'dearer' },
          both((start) => count(start?.spawns ?? 0)),
          both((start) => count(start?.written)),
          both((start) => count(start?.read)),
          both((start) => cost({ usd: start?.usd ?? null })),
          {
            text: fetchingSpawns === null ? 'no brief' : `${fetchingSpawns} of ${spawns}`,
            value: fetchingSpawns,
          },
        ],
      };
    }),
  };
  const steps = rows.flatMap(({ name, fetched, after }) =>
    fetched.flatMap(({ id, path, spawns, command: back }): Step[] =>
      back
        ? [
            {
              action: actionOf(back, path),
              figure: `Read in ${spawns} of ${plural(after?.spawns ?? 0, 'spawn')}`,
              subject: names.isPublic(path) ? id : `A section of ${names.file(path)}`,
              why: [`Puts it back in the brief of ${name}, which keeps fetching it.`],
            },
          ]
        : [],
    ),
  );

  const byVerdict = groupBy(rows, ({ verdict }) => verdict);
  const isMixed = byVerdict.has('dearer') || steps.length > 0;
  const leads = { cheaper: isMixed ? 'In part' : 'Yes', dearer: 'No', unclear: 'No clear change' };
  const lead = Object.entries(leads).find(([verdict]) => rows.some((row) => row.verdict === verdict))?.[1];
  const tally = [...byVerdict].map(
    ([verdict, own]) =>
      `${VERDICTS[verdict]} for ${listOf(
        own.map(({ name }) => name),
        2,
      )}`,
  );
  const rest = [
    ...sentence(`The start of a spawn since ${change}: `),
    `${tally.join('; ') || 'no subagent was spawned'}.`,
    steps.length > 0 ? ` Give back ${plural(steps.length, 'section')}.` : '',
  ];
  return {
    ...ID,
    answer: { lead: lead ?? 'Too early to tell', rest },
    parts: [
      { note: sentence(`The last change was ${change}.`) },
      ...(rows.length > 0 ? [{ table }] : []),
      ...(steps.length > 0 ? [{ steps, title: 'Sections to give back' }] : []),
    ],
  };
}
