import { uniqueBy } from '@memfleet/base/files';
import type { Comparison, Load } from '@memfleet/report';
import { formatChars, UNKNOWN_LEGEND } from './amounts.ts';
import { table } from './table.ts';
import { bold, dim, type Line } from './text.ts';

function formatMemories({ loaded, total, sharedBy }: Load['memories']): string {
  return `${loaded === total ? loaded : `${loaded} of ${total}`}${sharedBy > 1 ? ' mixed' : ''}`;
}

const MOST_SUBAGENTS = 12;

/** The named subagents, the heaviest first, unless the plan changes nothing for them. */
function subagentsView(comparisons: Comparison[]): Line[] {
  const all = comparisons.flatMap(({ name, before, after }) =>
    before.subagents.flatMap(({ type, each }) => {
      const label = comparisons.length > 1 ? `${type} (of ${name})` : type;
      // A subagent whose definition the plan removes has no row.
      const kept = after.subagents.find((other) => other.type === type);
      return kept ? { label, type, before: each, after: kept.each } : [];
    }),
  );
  if (all.every(({ before, after }) => before.chars === after.chars)) return [];
  const heaviest = uniqueBy(
    all.toSorted((a, b) => b.before.chars - a.before.chars),
    ({ type }) => type,
  );
  const width = Math.max(...heaviest.map(({ after }) => formatChars(after).length));
  const rows = heaviest
    .slice(0, MOST_SUBAGENTS)
    .map(({ label, before, after }) => [
      label,
      `${formatChars(before)} → ${formatChars(after).padStart(width)}`,
    ]);
  const more = heaviest.length - rows.length;
  return [
    ...table([['Named subagent', 'Each spawn'].map(bold), ...rows], [1]),
    ...(more > 0 ? [dim(`… and ${more} lighter ones, in --format json`)] : []),
    '',
  ];
}

export function comparisonView(comparisons: Comparison[]): Line[] {
  const column = (format: (load: Load) => string) => {
    const width = Math.max(...comparisons.map(({ after }) => format(after).length));
    return comparisons.map(({ before, after }) => `${format(before)} → ${format(after).padStart(width)}`);
  };
  const columns = [
    column(({ mainThread }) => formatChars(mainThread)),
    column(({ eachSubagent }) => formatChars(eachSubagent)),
    column(({ memories }) => formatMemories(memories)),
  ];
  const rows = comparisons.map(({ name }, index) => [name, ...columns.map((cells) => cells[index] ?? '')]);
  const hasUnknown = comparisons.some(({ before, after }) =>
    [before, after].some((load) => load.mainThread.unknown + load.eachSubagent.unknown > 0),
  );
  return [
    ...subagentsView(comparisons),
    ...table(
      [['Before → after', 'Main thread', 'Each subagent', 'Memories that load'].map(bold), ...rows],
      [1, 2, 3],
    ),
    dim(`Sizes are in chars, without the git snapshot.${hasUnknown ? ` ${UNKNOWN_LEGEND}` : ''}`),
  ];
}
