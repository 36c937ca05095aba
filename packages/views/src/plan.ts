import { dirname } from 'node:path';
import { groupBy, isInside, plural, selfAndAncestors } from '@memfleet/base/files';
import { actionOf, type Change, diffLines, type Note, type Plan } from '@memfleet/history/plan';
import { type Fleet, showPath } from '@memfleet/model';
import { toOneLine } from './outlet.ts';
import { table } from './table.ts';
import { bold, cyan, dim, green, indented, type Line, red, yellow } from './text.ts';

const MOST_ROWS = 30;
const MOST_NOTES = 12;
const LISTED_SINGLY = 3;
const PAST = { create: 'new', edit: 'edited', remove: 'removed' };

export const summaryView = ({ summary }: Plan): Line[] =>
  summary.length > 0 ? [bold('Plan'), ...summary.map((line) => `  • ${line}`)] : [];

export function notesView(notes: Note[], most = MOST_NOTES): Line[] {
  const infos = notes.filter(({ level }) => level === 'info');
  return [
    ...notes.filter(({ level }) => level === 'warning').map(({ message }) => [yellow('warning: '), message]),
    ...infos.slice(0, most).map(({ message }) => [dim('note: '), message]),
    ...(infos.length > most ? [dim(`… and ${infos.length - most} more notes, in --format json`)] : []),
  ];
}

/** Each file in the repo, and a count for each memory store. */
export function filesView({ changes, root }: Plan, location: Pick<Fleet, 'root' | 'environment'>): Line[] {
  const dirs = new Set(changes.map(({ path }) => dirname(path)));
  const topDirOf = ({ path }: Change) => selfAndAncestors(dirname(path)).findLast((dir) => dirs.has(dir));
  const single = (change: Change): Line[] => [PAST[actionOf(change)], showPath(location, change.path)];
  const outside = [
    ...groupBy(
      changes.filter(({ path }) => !isInside(root, path)),
      topDirOf,
    ),
  ].flatMap(([dir = '', own]) => {
    if (own.length <= LISTED_SINGLY) return own.map(single);
    const counts = [...groupBy(own, actionOf)].map(([action, some]) => `${some.length} ${PAST[action]}`);
    return [[dim('in'), [`${showPath(location, dir)}/`, dim(`  ${counts.join(', ')}`)]]];
  });
  const inside = changes
    .filter(({ path }) => isInside(root, path))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const rows = [...inside.map(single), ...outside];
  const more = rows.length > MOST_ROWS ? [dim(`… and ${rows.length - MOST_ROWS} more`)] : [];
  return [bold(plural(changes.length, 'file')), ...indented([...table(rows.slice(0, MOST_ROWS)), ...more])];
}

export const everyFileView = ({ changes }: Plan, show: (path: string) => string): Line[] =>
  changes.map((change) => [dim(PAST[actionOf(change)].padEnd(9)), show(change.path)]);

export const diffView = ({ changes }: Plan, show: (path: string) => string): Line[] =>
  diffLines(changes, show).map((line) => {
    if (/^(?:---|\+\+\+|moved|new) /.test(line)) return bold(line);
    const style = { '+': green, '-': red, '@': cyan }[line.charAt(0)];
    return style ? style(line) : line;
  });

/** The plan less the files' bytes. With `show`, it has the diff. */
export const planJson = (
  { operations: _, bookkeeping: __, ...plan }: Plan,
  show?: (path: string) => string,
): object => ({
  ...plan,
  changes: plan.changes.map((change) => ({ action: actionOf(change), path: change.path })),
  diff: show && diffLines(plan.changes, (path) => toOneLine(show(path))).join('\n'),
});
