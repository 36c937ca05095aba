import { listOf } from '@memfleet/base/files';
import type { LintResult } from '../lint.ts';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' };

const escapedData = (text: string) => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapedProperty = (text: string) => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/** Workflow commands, which GitHub Actions shows as annotations. */
export function toGithubAnnotations({ findings, unchecked }: LintResult): string[] {
  return [
    ...findings.map(({ rule, severity, agents, file, line, message, fix }) => {
      const title = escapedProperty(`${rule} (${listOf(agents)})`);
      return `::${COMMANDS[severity]} file=${escapedProperty(file)},line=${line},title=${title}::${escapedData(`${message}\nFix: ${fix}`)}`;
    }),
    ...unchecked.map((text) => `Not checked: ${text}`),
  ];
}
