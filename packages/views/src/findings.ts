import { abbreviateHome, listOf, plural } from '@memfleet/base/files';
import type { Finding, LintResult, Severity } from '@memfleet/lint';
import type { Fleet } from '@memfleet/model';
import type { Line } from './text.ts';
import { bold, cyan, dim, green, red, yellow } from './text.ts';

const STYLES = { error: red, warning: yellow, info: cyan };

export const countOf = ({ findings }: LintResult, severity: Severity): number =>
  findings.filter((finding) => finding.severity === severity).length;

export const locationOf = ({ file, line }: Finding, { environment }: Fleet): string =>
  `${abbreviateHome(file, environment.home)}:${line}`;

export function countsLine(result: LintResult, fleet: Fleet): string {
  const { findings, baselined } = result;
  const counts = `${plural(countOf(result, 'error'), 'error')}, ${plural(countOf(result, 'warning'), 'warning')} and ${countOf(result, 'info')} info`;
  const fixable = findings.filter((finding) => finding.fixable).length;
  return [
    `${findings.length > 0 ? counts : `No ${baselined > 0 ? 'new ' : ''}findings`} in ${plural(fleet.selected.length, 'agent')}.`,
    ...(baselined > 0 ? [`The baseline covers ${baselined}.`] : []),
    ...(fixable > 0 ? [`--fix can mend ${fixable}.`] : []),
  ].join(' ');
}

export function findingsView(result: LintResult, fleet: Fleet): Line[] {
  const counts = countsLine(result, fleet);
  return [
    ...result.findings.flatMap((finding) => [
      [
        STYLES[finding.severity](finding.severity),
        ' ',
        bold(finding.rule),
        ` ${locationOf(finding, fleet)}`,
        dim(` (${listOf(finding.agents)})`),
      ],
      `  ${finding.message}`,
      [dim('  Fix: '), finding.fix],
      '',
    ]),
    ...result.unchecked.map((sentence) => dim(`Not checked: ${sentence}`)),
    result.findings.length === 0 ? green(counts) : counts,
  ];
}
