import { resolve } from 'node:path';
import { BASELINE_NAME, expandHome, isInside, MemfleetError } from '@memfleet/base/files';
import type { Baseline, Finding } from '@memfleet/lint';
import { baselineText, parseBaseline } from '@memfleet/lint';
import type { Fleet } from '@memfleet/model';
import type { OwnFile } from './own-file.ts';
import { readOwnFile, writeOwnFile } from './own-file.ts';

export interface BaselineFlags {
  baseline?: string | true;
  writeBaseline?: string | true;
}

const BASELINE: OwnFile = { kind: 'baseline', flag: '--write-baseline', mark: '"findings"', mode: 0o644 };

function locate(
  { root, config, environment, files, configFile }: Fleet,
  given: string | true | undefined,
): string {
  if (typeof given === 'string') return expandHome(given, environment.home);
  const file = resolve(root, config.lint?.baseline ?? BASELINE_NAME);
  if (isInside(root, files.realPath(file))) return file;
  throw new MemfleetError('the baseline is outside the repo', {
    code: 'invalid-config',
    file: configFile ?? file,
    nextStep: 'Keep it in the repo.',
  });
}

export function readBaseline(fleet: Fleet, { baseline }: BaselineFlags): Baseline | undefined {
  if (!baseline && !fleet.config.lint?.baseline) return undefined;
  const file = locate(fleet, baseline);
  return parseBaseline(file, readOwnFile(fleet, BASELINE, file));
}

/** Returns the path that it wrote. */
export function writeBaseline(fleet: Fleet, flags: BaselineFlags, findings: Finding[]): string {
  const file = locate(fleet, flags.writeBaseline === true ? flags.baseline : flags.writeBaseline);
  writeOwnFile(fleet, BASELINE, file, baselineText(findings));
  return file;
}
