import { excerpt, formatNumber } from '@memfleet/files';
import { CHANNELS } from '@memfleet/model';
import type { AgentProbe, Check } from '@memfleet/probe';
import { table } from './table.ts';
import { bold, cyan, dim, green, indented, type Line, red } from './text.ts';

const STATUS = { match: green('ok'), mismatch: red('MISMATCH'), measured: cyan('measured') };
const MOST_OUTPUT_LINES = 20;

export function probeView(
  { name, main, subagent, noSubagentBecause }: AgentProbe,
  show: (path: string) => string,
): Line[] {
  const sourceOf = ({ command, path }: Check) =>
    command === undefined ? show(path) : `$ ${excerpt(command, 60)}`;
  const rowsOf = (thread: string, checks: Check[]) =>
    checks.map((check): Line[] => [
      STATUS[check.status],
      thread,
      CHANNELS[check.channel].label,
      check.expectedChars === null ? '?' : formatNumber(check.expectedChars),
      formatNumber(check.arrivedChars),
      sourceOf(check),
    ]);
  const head = ['', 'Thread', 'Channel', 'Model', 'Client', 'Source'].map(dim);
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
      ...(noSubagentBecause ? [`No subagent was checked: ${noSubagentBecause}.`] : []),
      ...outputs,
    ]),
  ];
}
