import { plural } from '@memfleet/base/files';
import type { LintOptions, LintResult } from '@memfleet/lint';
import { lint, toGithubAnnotations, toSarif } from '@memfleet/lint';
import type { Fleet } from '@memfleet/model';
import { showPath } from '@memfleet/model';
import { countsLine, findingsView } from '@memfleet/views/findings';
import { findingsSummary } from '@memfleet/views/findings-summary';
import { maskedData } from '@memfleet/views/outlet';
import type { BaselineFlags } from '../baseline-file.ts';
import { readBaseline, writeBaseline } from '../baseline-file.ts';
import type { ChangeFlags } from '../flags.ts';
import { failIfBad } from '../lint-verdict.ts';
import { assertProject, type FleetLocation, openFleetAt, warnIfInterrupted } from '../open-fleet.ts';
import { print, printAside, printJson } from '../terminal/output.ts';
import { VERSION } from '../version.ts';

export interface LintFlags extends ChangeFlags, BaselineFlags {
  maxWarnings?: number;
  fix?: boolean;
  explain?: string;
}

/** Offers the fixes, and gives the fleet as they leave it. */
export type Fix = (
  fleet: Fleet,
  location: FleetLocation,
  options: LintOptions,
  flags: LintFlags,
) => Promise<{ fleet: Fleet; json: unknown }>;

/** Lints one project. The caller passes `fix`, so that lint's own bundle holds no code that applies a plan. */
export async function lintOne(location: FleetLocation, flags: LintFlags, fix?: Fix): Promise<void> {
  const { fleet } = openFleetAt(location, { ...flags, homeIsOptional: true });
  assertProject(fleet);
  if (!fix) warnIfInterrupted(location);
  if (flags.writeBaseline) return acceptAll(fleet, flags);

  const options = { baseline: readBaseline(fleet, flags) };
  const fixed = await fix?.(fleet, location, options, flags);
  const now = fixed?.fleet ?? fleet;
  await conclude(now, await lint(now, options), flags, { fix: fixed?.json });
}

async function acceptAll(fleet: Fleet, flags: LintFlags): Promise<void> {
  const { findings, unchecked } = await lint(fleet);
  const file = writeBaseline(fleet, flags, maskedData(findings));
  printAside([
    `Accepted ${plural(findings.length, 'finding')} in ${showPath(fleet, file)}. Commit it, and lint with --baseline.`,
  ]);
  if (flags.format !== 'text')
    await conclude(fleet, { findings: [], unchecked, baselined: findings.length }, flags);
}

async function conclude(fleet: Fleet, result: LintResult, flags: LintFlags, extra = {}): Promise<void> {
  if (flags.format === 'json') printJson({ ...result, ...extra });
  else if (flags.format === 'sarif') printJson(toSarif(maskedData(result), VERSION, fleet));
  else if (flags.format === 'github')
    print([...toGithubAnnotations(maskedData(result)), countsLine(result, fleet)]);
  else if (flags.format === 'markdown') print(findingsSummary(result, fleet));
  else print(findingsView(result, fleet));
  failIfBad(fleet, result, flags);
}
