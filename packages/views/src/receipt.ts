import { formatNumber, plural } from '@memfleet/base/files';
import type { Receipt, ReceiptRow, Start, ThreadName } from '@memfleet/report';
import type { ReportSection } from './document.ts';
import { formatMoney, VERDICTS } from './money.ts';
import { cyan, type Line } from './text.ts';

export function receiptSection(
  { command, time, enoughSpawns, subagents }: Receipt,
  nameOf: (thread: ThreadName) => string,
  fleetArgs: string,
): ReportSection {
  const heading = {
    heading: 'Did it work?',
    aside: `a spawn's start, before → after ${command ? `\`memfleet ${command}\` at ` : ''}${time.slice(0, 16).replace('T', ' ')} UTC`,
  };
  if (subagents.length === 0)
    return { parts: [heading, { list: ['No subagent was spawned, so there is nothing to compare.'] }] };
  const hasBriefs = subagents.some(({ fetchingSpawns }) => fetchingSpawns !== null);
  const rows = subagents.map((row) => {
    const { before, after, verdict, fetchingSpawns } = row;
    const both = (format: (start: Start) => string) =>
      [before, after].map((one) => (one ? format(one) : '?')).join(' → ');
    return [
      nameOf(row),
      `${before?.spawns ?? 0} → ${after?.spawns ?? 0}`,
      both(({ written }) => formatNumber(written)),
      both(({ read }) => formatNumber(read)),
      both(({ usd }) => formatMoney(usd)),
      ...(hasBriefs
        ? [fetchingSpawns === null ? 'no brief' : `${fetchingSpawns} of ${after?.spawns ?? 0}`]
        : []),
      VERDICTS[verdict],
    ];
  });
  const offers = subagents.flatMap((row) => offersTo(row, nameOf(row), fleetArgs));
  const legends = [
    'Written and read are mean tokens of the first request, as measured.',
    hasBriefs && 'Fetched counts the spawns that went and read a section that the brief leaves out.',
    subagents.some(({ verdict }) => verdict === 'too-few') &&
      `A verdict takes ${enoughSpawns} spawns on each side, on one model.`,
  ];
  return {
    parts: [
      heading,
      {
        table: [
          ['Subagent', 'Spawns', 'Written', 'Read', 'Cost', ...(hasBriefs ? ['Fetched'] : []), 'Verdict'],
          ...rows,
        ],
        alignRight: hasBriefs ? [1, 2, 3, 4, 5] : [1, 2, 3, 4],
      },
      ...legends.flatMap((legend) => (legend ? { legend } : [])),
      ...(offers.length > 0 ? [{ list: offers }] : []),
    ],
  };
}

const offersTo = ({ fetched, after }: ReceiptRow, name: string, fleetArgs: string): Line[] =>
  fetched.flatMap(({ id, spawns, command }): Line[] =>
    command
      ? [
          [
            `${name} read ${id} in ${spawns} of ${plural(after?.spawns ?? 0, 'spawn')}. Give it back with `,
            cyan(command + fleetArgs),
          ],
        ]
      : [],
  );
