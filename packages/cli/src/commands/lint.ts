import { lint } from '@memfleet/lint';
import { assertSomethingToRead } from '@memfleet/model';
import type { CommonFlags } from '../flags.ts';
import { openFleet } from '../open-fleet.ts';
import { print, printJson } from '../terminal/output.ts';
import { findingsView } from '../views/findings.ts';

export async function run(dir: string | undefined, flags: CommonFlags): Promise<void> {
  const { fleet } = await openFleet(dir, flags);
  assertSomethingToRead(fleet);
  const result = await lint(fleet);
  if (flags.format === 'json') printJson(result);
  else print(findingsView(result.findings, fleet));
  if (result.findings.some(({ severity }) => severity === 'error')) process.exitCode = 1;
}
