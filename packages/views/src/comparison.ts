import type { Comparison, Load } from '@memfleet/report';
import { formatChars, UNKNOWN_LEGEND } from './amounts.ts';
import { table } from './table.ts';
import { bold, dim, type Line } from './text.ts';

function formatMemories({ loaded, total, sharedBy }: Load['memories']): string {
  return `${loaded === total ? loaded : `${loaded} of ${total}`}${sharedBy > 1 ? ' shared' : ''}`;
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
    ...table(
      [['Before → after', 'Main thread', 'Each subagent', 'Memories that load'].map(bold), ...rows],
      [1, 2, 3],
    ),
    dim(`Sizes are in chars, less the git snapshot.${hasUnknown ? ` ${UNKNOWN_LEGEND}` : ''}`),
  ];
}
