import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { LintResult } from '../lint.ts';
import { RULES } from '../rules/index.ts';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' };

/** SARIF 2.1.0, as GitHub code scanning takes it. */
export function toSarif({ findings, unchecked }: LintResult, version: string): object {
  const rules = RULES.map(({ id, summary, explanation }) => ({
    id,
    shortDescription: { text: summary },
    help: { text: explanation, markdown: explanation },
  }));
  const results = findings.map(({ rule, severity, agents, file, line, message, fix, fingerprint }) => ({
    ruleId: rule,
    ruleIndex: RULES.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    // Square brackets would start a link.
    message: { text: `${message} Fix: ${fix}`.replace(/[[\]]/g, '\\$&') },
    locations: [{ physicalLocation: { artifactLocation: locationOf(file), region: { startLine: line } } }],
    partialFingerprints: { 'memfleet/v1': fingerprint },
    properties: { agents },
  }));
  const notifications = unchecked.map((text) => ({
    level: 'note',
    message: { text: `Not checked: ${text}` },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'memfleet', version, rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
        results,
      },
    ],
  };
}

const locationOf = (file: string) =>
  isAbsolute(file)
    ? { uri: pathToFileURL(file).href }
    : { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
