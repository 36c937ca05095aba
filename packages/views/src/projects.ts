import { formatNumber, groupBy, listOf, plural, sumOf } from '@memfleet/base/files';
import type { LintResult } from '@memfleet/lint';
import type { Hit, MemoryList } from '@memfleet/memory';
import type { Fleet, KnownStore } from '@memfleet/model';
import { type Failure, failureView } from './failure.ts';
import { countOf, findingsView } from './findings.ts';
import { hitsView, listView } from './stores.ts';
import { bold, cyan, dim, indented, type Line, sections, spansOf } from './text.ts';

type Show = (path: string) => string;

/** The parts, indented under the project's name. Empty if they are all empty. */
export function underProject(name: string, parts: Line[][]): Line[] {
  const lines = sections(parts);
  return lines.length > 0
    ? [cyan(name), ...lines.flatMap((line) => (line === '' ? line : indented([line])))]
    : [];
}

/** A cause that many projects have, such as a remote that is down, is given once. */
export const failuresView = (failures: { root: string; error: Failure }[], show: Show): Line[] =>
  [...groupBy(failures, ({ error }) => JSON.stringify(error)).values()].flatMap((same) => [
    '',
    ...underProject(
      same.map(({ root }) => show(root)).join(', '),
      same.slice(0, 1).map(({ error }) => failureView(error)),
    ),
  ]);

function whoseStore({ project, isProjectGone }: KnownStore, show: Show): string {
  if (!project) return 'Its project is gone.';
  return isProjectGone ? `Its project, ${show(project)}, is gone.` : `${show(project)} no longer uses it.`;
}

export function unusedView(stores: KnownStore[], show: Show, quote: (word: string) => string): Line[] {
  if (stores.length === 0) return [];
  return [
    [bold(`${plural(stores.length, 'store')} that no project uses`), dim('  left unchanged')],
    ...indented(
      stores.flatMap((store) => [
        [show(store.dir), dim(`  ${whoseStore(store, show)}`)],
        dim(
          `  To move its memories to a project with a CLAUDE.md, run there: memfleet split --from ${quote(store.dir)} --empty-from`,
        ),
      ]),
    ),
  ];
}

export function listsView(
  lists: { name: string; root: string | null; list: MemoryList }[],
  show: Show,
  now: number,
): Line[] {
  // The last line of a list may advise a command, which would only work inside that project.
  const isAdvice = (line: Line | undefined) => typeof line === 'string';
  const views = lists.map((one) => ({ ...one, lines: listView(one.list, show, now) }));
  const needsTidy = views.some(({ root, lines }) => root && isAdvice(lines.at(-1)));
  return sections([
    ...views.map(({ name, lines }) =>
      underProject(name, [isAdvice(lines.at(-1)) ? lines.slice(0, -2) : lines]),
    ),
    lists.length === 0 ? ['No project has a memory.'] : [],
    needsTidy
      ? ['`memfleet memory tidy --all-projects` makes room in a full index, and gives each orphan a line.']
      : [],
  ]);
}

export function projectHitsView(
  { total, hits }: { total: number; hits: (Hit & { project: string })[] },
  show: Show,
): Line[] {
  if (total === 0) return hitsView({ total, hits }, show);
  const blocks = hits.map((hit) => {
    const [title = '', ...rest] = hitsView({ total: 1, hits: [hit] }, show);
    return [[cyan(hit.project), '  ', ...spansOf(title)], ...rest];
  });
  const more = dim(`The best ${hits.length} of ${formatNumber(total)}. --limit shows more.`);
  return sections([...blocks, total > hits.length ? [more] : []]);
}

export function lintsView(linted: { name: string; fleet: Fleet; result: LintResult }[]): Line[] {
  const faulty = linted.filter(({ result }) => result.findings.length > 0);
  const clean = linted.filter((one) => !faulty.includes(one)).map(({ name }) => name);
  const count = (severity: 'error' | 'warning') =>
    plural(
      sumOf(linted, ({ result }) => countOf(result, severity)),
      severity,
    );
  return sections([
    ...faulty.map(({ name, fleet, result }) => underProject(name, [findingsView(result, fleet)])),
    [
      ...(clean.length > 0
        ? [dim(`No ${faulty.length > 0 ? 'further ' : ''}findings in ${listOf(clean)}.`)]
        : []),
      `${count('error')} and ${count('warning')} in ${plural(linted.length, 'project')}.${faulty.length > 0 ? ' Run each fix in its project.' : ''}`,
    ],
  ]);
}
