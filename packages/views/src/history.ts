import { groupBy, plural } from '@memfleet/base/files';
import type { HistoryEntry } from '@memfleet/history';
import { bold, cyan, dim, type Line, sections, yellow } from './text.ts';

/** Unless `showsAll`, the syncs and renewals between two of the user's changes share a line. */
export function historyView(history: HistoryEntry[], showsAll = false): Line[] {
  const isFolded = (entry?: HistoryEntry) => !showsAll && entry?.isAutomatic && !entry.isNext;
  const runs: HistoryEntry[][] = [];
  for (const [at, entry] of history.entries())
    if (isFolded(entry) && isFolded(history[at - 1])) runs.at(-1)?.push(entry);
    else runs.push([entry]);
  return sections(runs.map((run) => (isFolded(run[0]) ? runView(run) : run.flatMap(entryView))));
}

function runView(run: HistoryEntry[]): Line[] {
  const ids = run.length > 1 ? `${run.at(-1)?.id}-${run[0]?.id}` : run[0]?.id;
  const counts = [...groupBy(run, ({ command }) => command)].map(
    ([command, { length }]) => `${length} × ${command}`,
  );
  return [dim(`${ids}. ${counts.join(', ')} (--all shows more)`)];
}

function entryView(entry: HistoryEntry): Line[] {
  const { id, status, journal, command, time = '', summary = [], files = 0, problem, isNext } = entry;
  const state = [
    status === 'interrupted' ? yellow(status) : status,
    isNext ? cyan(', the next to undo') : '',
  ];
  if (problem) return [[bold(`${id}. `), ...state], `  ${journal}: ${problem}`];
  return [
    [
      bold(`${id}. ${command}`),
      ` of ${new Date(time).toLocaleString()}, ${plural(files, 'file')}: `,
      ...state,
    ],
    ...summary.map((line) => `  • ${line}`),
  ];
}
