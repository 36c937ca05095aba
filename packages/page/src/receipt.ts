import { groupBy, plural } from '@memfleet/files';
import type { Fleet } from '@memfleet/model';
import type { Receipt, Start } from '@memfleet/report';
import { VERDICTS } from '@memfleet/views/usage';
import type { Pastable } from './advice.ts';
import { BLANK, count, sentence } from './cells.ts';
import type { Chapter, Step, Table } from './data.ts';
import type { Names } from './names.ts';
import { threadName } from './threads.ts';

const ID = { id: 'receipt', title: 'Did it work?' };

export function receiptChapter(
  fleet: Fleet,
  receipt: Receipt | null,
  names: Names,
  pastable: Pastable,
): Chapter {
  if (!receipt) {
    const rest = sentence('After a change and a few sessions, make this page again.');
    const note = sentence(
      "The sessions before memfleet's last change are compared with those since. For a change that you made by hand, give its time with `--changed`.",
    );
    return { ...ID, answer: { lead: 'Nothing to compare yet', rest }, parts: [{ note }] };
  }
  const { command, time, enoughSpawns, subagents } = receipt;
  const change = `${command ? `\`memfleet ${names.within(command)}\`` : 'the change'} on ${time.slice(0, 10)}`;
  const rows = subagents.map((row) => ({
    ...row,
    name: threadName(fleet, names.agent(row.agent), names.subagent(row.subagent)),
  }));
  const pair = (before: Start | null, after: Start | null, key: 'written' | 'read' | 'spawns') => {
    const [from, to] = [before, after].map((start) => count(start?.[key] ?? (key === 'spawns' ? 0 : null)));
    return { text: `${from?.text} → ${to?.text}`, value: to?.value };
  };
  const table: Table = {
    title: 'The start of a spawn, before and since',
    note: `The mean of first requests, from the API's own counts. A verdict needs ${enoughSpawns} spawns on each side.`,
    heads: [
      'Subagent',
      'Verdict',
      'Tokens written',
      'Tokens read',
      'Spawns',
      'Spawns that fetched a spared section',
    ],
    rows: rows.map(({ name, verdict, before, after, fetchingSpawns }) => ({
      name,
      cells: [
        { text: VERDICTS[verdict], isAlarming: verdict === 'dearer' },
        ...(['written', 'read', 'spawns'] as const).map((key) => pair(before, after, key)),
        fetchingSpawns === null ? { ...BLANK, text: 'no brief' } : count(fetchingSpawns),
      ],
    })),
  };
  const steps = rows.flatMap(({ name, fetched, after }) =>
    fetched.map(({ id, path, spawns, command: back }): Step => {
      const isShared = names.isShared(path);
      return {
        title: isShared ? id : `a section of ${names.file(path)}`,
        figure: `${name} read it in ${spawns} of ${plural(after?.spawns ?? 0, 'spawn')}`,
        ...(back
          ? pastable(back, 'Its brief leaves this out, and it keeps fetching it. Give it back.', isShared)
          : { why: ['That is too seldom to give it back.'] }),
      };
    }),
  );

  const counts = groupBy(subagents, ({ verdict }) => verdict);
  const has = (verdict: keyof typeof VERDICTS) => counts.has(verdict);
  const lead = has('cheaper')
    ? has('dearer')
      ? 'In part'
      : 'Yes'
    : has('dearer')
      ? 'No'
      : has('unclear')
        ? 'No clear change'
        : 'Too few spawns to tell';
  const tally = [...counts].map(
    ([verdict, own]) => ` ${plural(own.length, 'subagent')}: ${VERDICTS[verdict]}.`,
  );
  return {
    ...ID,
    answer: { lead, rest: sentence(`The start of a spawn, since ${change}.${tally.join('')}`) },
    parts: [
      { note: sentence(`The last change was ${change}.`) },
      ...(rows.length > 0 ? [{ table }] : []),
      ...(steps.length > 0 ? [{ steps, title: 'Spared sections that were fetched' }] : []),
    ],
  };
}
