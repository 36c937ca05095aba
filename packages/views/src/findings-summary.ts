import { listOf } from '@memfleet/files';
import type { LintResult } from '@memfleet/lint';
import type { Fleet } from '@memfleet/model';
import type { Part } from './document.ts';
import { asMarkdown } from './document.ts';
import { countsLine, placeOf } from './findings.ts';

/** Markdown for a job summary or a pull request comment. */
export function findingsSummary(result: LintResult, fleet: Fleet): string[] {
  const head = ['Severity', 'Rule', 'Where', 'Agents', 'What the model gets', 'Fix'];
  const rows = result.findings.map((finding) => [
    finding.severity,
    finding.rule,
    placeOf(finding, fleet),
    listOf(finding.agents),
    finding.message,
    finding.fix,
  ]);
  const parts: Part[] = [
    { heading: 'memfleet lint', aside: countsLine(result, fleet) },
    ...(rows.length > 0 ? [{ table: [head, ...rows] }] : []),
    ...result.unchecked.map((sentence) => ({ legend: `Not checked: ${sentence}` })),
  ];
  return asMarkdown([{ parts }]);
}
