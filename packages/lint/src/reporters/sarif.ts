import { isAbsolute, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { excerpt, memoize, readText } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { INSTRUCTION_CAP_BYTES } from '@memfleet/model/claude-code';
import type { LintResult } from '../lint.ts';
import { RULES } from '../rules/index.ts';
import { lineHasher } from './line-hash.ts';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' };
const MOST_DESCRIPTION_CHARS = 1_000;

/** SARIF 2.1.0, as GitHub code scanning takes it. With the fleet, a line's hash is the one that GitHub would work out. */
export function toSarif({ findings, unchecked }: LintResult, version: string, fleet?: Fleet): object {
  const hasherOf = memoize((file: string) => {
    if (!fleet || isAbsolute(file)) return undefined;
    const path = join(fleet.root, file);
    const text =
      (fleet.files.stat(path)?.size ?? 0) <= INSTRUCTION_CAP_BYTES ? readText(fleet.files, path) : undefined;
    return text === undefined ? undefined : lineHasher(text);
  });
  const rules = RULES.map(({ id, summary, explanation }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: excerpt(`${summary} ${explanation}`, MOST_DESCRIPTION_CHARS) },
    help: { text: explanation, markdown: explanation },
  }));
  const results = findings.map(({ rule, severity, agents, file, line, message, fix, fingerprint }) => ({
    ruleId: rule,
    ruleIndex: RULES.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    // Square brackets would start a link.
    message: { text: `${message} Fix: ${fix}`.replace(/[[\]]/g, '\\$&') },
    locations: [{ physicalLocation: { artifactLocation: locationOf(file), region: { startLine: line } } }],
    partialFingerprints: {
      primaryLocationLineHash: hasherOf(file)?.(line) ?? `${fingerprint}:1`,
      'memfleet/v1': fingerprint,
    },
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
