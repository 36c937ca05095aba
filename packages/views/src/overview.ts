import { formatNumber, plural } from '@memfleet/base/files';
import { stringWidth } from '@memfleet/base/lazy';
import type { KnownStore, StoreSummary } from '@memfleet/model';
import type { LastSync } from '@memfleet/sync';
import { bar } from './bar.ts';
import { masked } from './outlet.ts';
import { table } from './table.ts';
import { bold, dim, type Line, printable, red, sections, yellow } from './text.ts';

interface OverviewRow extends LastSync {
  name: string;
  stores: StoreSummary[];
}

import { DAY_MS, formatDays } from './stores.ts';

const STALE_DAYS = 90;
/** The width that the other columns leave of 100. */
const NAME_WIDTH = 40;
const GONE_WIDTH = 96;

const timesOf = ({ stores }: OverviewRow) => stores.flatMap(({ times }) => times);
const newest = (times: number[]) => times.reduce((a, b) => Math.max(a, b), 0);
const fullnessOf = ({ stores }: OverviewRow) => Math.max(0, ...stores.map(({ fullness }) => fullness));
const isFull = ({ stores }: OverviewRow) => stores.some((store) => store.isFull);

function ago(time: number, now: number): string {
  const days = Math.floor((now - time) / DAY_MS);
  return days < 1 ? 'today' : `${formatDays(days)} ago`;
}

/** Keeps the end, which tells projects apart. Masking comes first: half a credential would not be recognised. */
function fitted(path: string, width: number): string {
  const widthOf = (chars: string[]) => stringWidth().stringWidth(chars.join(''));
  const chars = [...printable(masked(path))];
  if (widthOf(chars) <= width) return path;
  while (widthOf(chars) >= width) chars.shift();
  return `…${chars.join('')}`;
}

function cellsOf(row: OverviewRow, now: number): Line[] {
  const [times, fullness] = [timesOf(row), fullnessOf(row)];
  const stale = times.filter((time) => time < now - STALE_DAYS * DAY_MS).length;
  const percent = `${Math.floor(fullness * 100)}%`;
  return [
    fitted(row.name, NAME_WIDTH),
    [bar(fullness, 1, 8), (fullness > 1 ? red : isFull(row) ? yellow : String)(percent.padStart(5))],
    formatNumber(times.length),
    `${Math.floor((stale / times.length) * 100)}%`,
    ago(newest(times), now),
    row.hasFailed ? red('failed') : row.syncedAt ? ago(row.syncedAt, now) : dim('never'),
  ];
}

/** The fullest first. */
export function overviewView(
  rows: OverviewRow[],
  unused: KnownStore[],
  show: (path: string) => string,
  now: number,
): Line[] {
  const filled = rows.filter((row) => timesOf(row).length > 0).sort((a, b) => fullnessOf(b) - fullnessOf(a));
  const head = ['Project', 'Fullest index', 'Files', 'Stale', 'Saved', 'Synced'].map(bold);
  const legend = `An index is cut at 100%. A file is stale after ${STALE_DAYS} days without a write.`;
  const empty = rows.length - filled.length;
  return sections([
    [
      ...(filled.length > 0
        ? [...table([head, ...filled.map((row) => cellsOf(row, now))], [2, 3, 4, 5]), dim(legend)]
        : []),
      ...(empty > 0 ? [dim(`${plural(empty, 'project has', 'projects have')} no memory yet.`)] : []),
    ],
    unused.length > 0
      ? [
          [
            bold(`${plural(unused.length, 'store')} that no project uses`),
            dim('  `memfleet memory list --all-projects` says what to do'),
          ],
          ...unused.map(({ dir, project, isProjectGone }) => {
            const why = isProjectGone ? 'gone: ' : 'left by: ';
            return ['  ', dim(why), fitted(show(project ?? dir), GONE_WIDTH - why.length)];
          }),
        ]
      : [],
  ]);
}

/** The one or two commands that would help most. */
export function nextStepsView(rows: OverviewRow[]): Line[] {
  const full = rows.filter(isFull).length;
  const behind = rows.filter(({ isBehind }) => isBehind).length;
  const sync = rows.some(({ syncedAt }) => syncedAt)
    ? ['sync --all-projects', `${plural(behind, 'project is', 'projects are')} not in sync`]
    : ['sync --auto --all-projects', 'keep a history; with --remote <url>, on every machine'];
  const steps = [
    ...(full > 0
      ? [['memory tidy --all-projects', `make room in ${plural(full, 'project')}, and delete nothing`]]
      : []),
    ...(behind > 0 ? [sync] : []),
  ];
  const shown =
    steps.length > 0 ? steps : [['lint --all-projects', 'find context that is lost or paid for too often']];
  return table(shown.map(([command, why = '']) => [bold(`memfleet ${command}`), dim(why)]));
}
