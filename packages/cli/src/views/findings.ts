import { abbreviateHome, listOf, plural } from '@memfleet/files';
import type { Finding } from '@memfleet/lint';
import type { Fleet } from '@memfleet/model';
import { bold, cyan, dim, green, type Line, red, yellow } from '../terminal/text.ts';

const STYLES = { error: red, warning: yellow, info: cyan };

export function findingsView(findings: Finding[], fleet: Fleet): Line[] {
  const count = (severity: string) => findings.filter((finding) => finding.severity === severity).length;
  const counts = `${plural(count('error'), 'error')}, ${plural(count('warning'), 'warning')} and ${count('info')} info`;
  const scope = ` in ${plural(fleet.selected.length, 'agent')}.`;
  return [
    ...findings.flatMap(({ severity, rule, file, line, message, fix, agents }) => [
      [
        STYLES[severity](severity),
        ' ',
        bold(rule),
        ` ${abbreviateHome(file, fleet.environment.home)}:${line}`,
        dim(` (${listOf(agents)})`),
      ],
      `  ${message}`,
      [dim('  Fix: '), fix],
      '',
    ]),
    findings.length === 0 ? green(`No findings${scope}`) : counts + scope,
  ];
}
