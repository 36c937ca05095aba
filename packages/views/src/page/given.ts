import type { Report } from '@memfleet/report';
import { UNKNOWN_LEGEND } from '../amounts.ts';
import { chars, count, estimate, sentence } from './cells.ts';
import type { Chapter } from './data.ts';
import type { Names } from './names.ts';
import { type Thread, threadsPart } from './threads.ts';
import { blockNotesOf } from './warnings.ts';

export function givenChapter(report: Report, threads: Thread[], names: Names): Chapter {
  const rows = report.agents.map(({ name, totals, spawns }) => ({
    name: names.agent(name),
    cells: [
      ...[totals.session, totals.turn, totals.spawn].map(chars),
      spawns ? { text: String(spawns.perDay), value: spawns.perDay } : count(null),
      estimate(spawns?.tokensPerDay),
    ],
  }));
  const totals = {
    title: 'Totals',
    note: "In chars, by today's files, without the client's own prompt and tools. The tokens a day are those of spawns.",
    heads: ['Agent', 'Once a session', 'Every turn', 'Every spawn', 'Spawns a day', 'Tokens a day'],
    rows,
  };
  const hasUnknown =
    threads.some(({ total }) => total.unknown > 0) ||
    report.agents.some(({ totals }) => totals.turn.unknown > 0);
  const notes = [...(hasUnknown ? [sentence(UNKNOWN_LEGEND)] : []), ...blockNotesOf(report, names)];
  return {
    id: 'given',
    title: 'What is each agent given?',
    parts: [{ table: totals }, ...notes.map((note) => ({ note })), { threads: threadsPart(threads, names) }],
  };
}
