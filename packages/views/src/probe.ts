import { excerpt, formatNumber, groupBy, plural, sumOf } from '@memfleet/base/files';
import { CHANNELS } from '@memfleet/model';
import type { AgentProbe, Check, ClientCheck, ClientProbe } from '@memfleet/report/probe';
import { problemLine } from './clients.ts';
import { table } from './table.ts';
import { bold, cyan, dim, green, indented, type Line, red } from './text.ts';

const STATUS = { match: green('ok'), mismatch: red('MISMATCH'), measured: cyan('measured') };
const MOST_OUTPUT_LINES = 20;

export function probeView(
  { name, main, subagent, unaccounted, noSubagentBecause }: AgentProbe,
  show: (path: string) => string,
): Line[] {
  const sourceOf = ({ command, path, name: entry }: Check) =>
    command === undefined ? `${show(path)}${entry ? ` (${entry})` : ''}` : `$ ${excerpt(command, 60)}`;
  // Entries that agree are many, and get one row.
  const rowKey = (check: Check) =>
    CHANNELS[check.channel].entry && check.status === 'match' ? check.channel : check;
  const rowsOf = (thread: string, checks: Check[]) =>
    [...groupBy(checks, rowKey).values()].map((group): Line[] => {
      const check = group[0] as Check;
      const { label, entry = '' } = CHANNELS[check.channel];
      return [
        STATUS[check.status],
        thread,
        label,
        check.expectedChars === null
          ? '?'
          : formatNumber(sumOf(group, ({ expectedChars }) => expectedChars ?? 0)),
        formatNumber(sumOf(group, ({ arrivedChars }) => arrivedChars)),
        group.length > 1 ? plural(group.length, entry) : sourceOf(check),
      ];
    });
  const head = ['', 'Thread', 'Channel', 'Expected', 'Sent', 'Source'].map(dim);
  const outputs = [...main, ...subagent].flatMap((check) => {
    if (!check.output) return [];
    const lines = check.output.split(/\r?\n/);
    const more =
      lines.length > MOST_OUTPUT_LINES
        ? [dim(`… ${lines.length - MOST_OUTPUT_LINES} more lines, in --format json`)]
        : [];
    return [
      `${sourceOf(check)} printed ${formatNumber(check.output.length)} chars:`,
      ...indented([...lines.slice(0, MOST_OUTPUT_LINES), ...more], '│ '),
    ];
  });
  return [
    bold(name),
    ...indented([
      ...table([head, ...rowsOf('main', main), ...rowsOf('subagent', subagent)], [3, 4]),
      ...unaccounted.map(
        ({ thread, path, chars, excerpt: start }): Line => [
          red('UNACCOUNTED'),
          ` The ${thread === 'main' ? 'main thread' : thread} gets about ${formatNumber(chars)} chars of ${show(path)} in a way that memfleet does not know: "${start}"`,
        ],
      ),
      ...(noSubagentBecause ? [`No subagent was checked: ${noSubagentBecause}.`] : []),
      ...outputs,
    ]),
  ];
}

export function clientProbeView(probe: ClientProbe, show: (path: string) => string): Line[] {
  const rowsOf = (thread: string, checks: ClientCheck[]) =>
    [
      ...groupBy(checks, (check) => (check.kind === 'skill' && check.status === 'match') || check).values(),
    ].map((group): Line[] => {
      const { status, kind, source } = group[0] as ClientCheck;
      const skills = group.length > 1 ? plural(group.length, 'skill') : `the skill ${source}`;
      return [
        STATUS[status],
        thread,
        formatNumber(sumOf(group, ({ expectedChars }) => expectedChars)),
        formatNumber(sumOf(group, ({ arrivedChars }) => arrivedChars)),
        kind === 'skill' ? skills : show(source),
      ];
    });
  const rows = [...rowsOf('main', probe.main), ...rowsOf(probe.subagentName ?? '', probe.subagent)];
  return [
    bold(`Started in ${show(probe.launchDir)}`),
    ...indented([
      ...(rows.length > 0
        ? table([['', 'Thread', 'Expected', 'Sent', 'Source'].map(dim), ...rows], [2, 3])
        : ['None of your files is due, and none arrived.']),
      ...probe.problems.map((problem) => problemLine(problem, show, 'The probe left it out.')),
    ]),
  ];
}
