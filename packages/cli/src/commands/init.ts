import { join } from 'node:path';
import type { InitOptions } from '@memfleet/lint';
import { planInit, WORKFLOW_FILE } from '@memfleet/lint';
import { assertSomethingToRead } from '@memfleet/model';
import { assertNotInterrupted } from '@memfleet/plan';
import type { ChangeFlags } from '../flags.ts';
import { runOffer } from '../offer.ts';
import { openFleet } from '../open-fleet.ts';
import { ask, canAsk, isYes } from '../terminal/prompt.ts';
import { THIS_PACKAGE } from '../version.ts';

export async function run(dir: string | undefined, flags: ChangeFlags & Partial<InitOptions>): Promise<void> {
  const { fleet, place } = await openFleet(dir, flags);
  assertSomethingToRead(fleet);
  assertNotInterrupted(fleet.environment.stateDir, fleet.root);
  const mayAsk =
    canAsk() &&
    flags.format === 'text' &&
    !flags.yes &&
    !flags.dryRun &&
    !fleet.files.stat(join(fleet.root, WORKFLOW_FILE));
  const workflow =
    flags.workflow ??
    (mayAsk && isYes(await ask('Add a GitHub workflow that lints each pull request? (y/N)')));
  const plan = planInit(fleet, { workflow, package: flags.package ?? THIS_PACKAGE });
  const whenEmpty = () =>
    workflow ? 'The config and the workflow exist.' : 'The config exists. --workflow adds a GitHub workflow.';
  await runOffer({ name: 'init', plan, place, whenEmpty, leavesContext: true }, flags);
}
