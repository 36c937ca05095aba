import { listOf, plural } from '@memfleet/base/files';
import type { LintResult } from '@memfleet/lint';
import type { Fleet } from '@memfleet/model';
import type { Part } from './document.ts';
import { asMarkdown } from './document.ts';
import { countsLine, locationOf } from './findings.ts';
import { toMarkdown } from './outlet.ts';

/** GitHub refuses a comment of over 65,536 chars, and a job summary of over 1 MiB. */
const MOST_TABLE_BYTES = 60_000;

/** Markdown for a job summary or a pull request comment. */
export function findingsSummary(result: LintResult, fleet: Fleet): string[] {
  const head = ['Severity', 'Rule', 'Where', 'Agents', 'What the model gets', 'Fix'];
  const rows = result.findings.map((finding) => [
    finding.severity,
    finding.rule,
    locationOf(finding, fleet),
    listOf(finding.agents),
    finding.message,
    finding.fix,
  ]);
  const shown = rowsThatFit(rows);
  const left = rows.length - shown.length;
  const parts: Part[] = [
    { heading: 'memfleet lint', aside: countsLine(result, fleet) },
    ...(shown.length > 0 ? [{ table: [head, ...shown] }] : []),
    ...(left > 0
      ? [{ list: [`${plural(left, 'more finding')} would not fit here. Run memfleet lint to see all.`] }]
      : []),
    ...result.unchecked.map((sentence) => ({ legend: `Not checked: ${sentence}` })),
  ];
  return asMarkdown([{ parts }]);
}

/** Findings are sorted worst first, so the least serious are cut. */
function rowsThatFit(rows: string[][]): string[][] {
  let bytes = 0;
  const firstOver = rows.findIndex((row) => {
    bytes += Buffer.byteLength(`| ${row.map(toMarkdown).join(' | ')} |\n`);
    return bytes > MOST_TABLE_BYTES;
  });
  return firstOver === -1 ? rows : rows.slice(0, firstOver);
}
