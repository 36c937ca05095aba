import { type Fleet, withFiles } from '@memfleet/model';
import { assertNotInterrupted, Overlay, type Plan } from '@memfleet/plan';
import { compareFleets } from '@memfleet/report';
import type { ChangeFlags } from './flags.ts';
import { runOffer } from './offer.ts';
import { openFleet, type PrepareDemo } from './open-fleet.ts';
import type { Line } from './terminal/text.ts';

export interface ChangeCommand<CommandPlan extends Plan> {
  name: string;
  plan(fleet: Fleet): CommandPlan | Promise<CommandPlan>;
  /** The decisions behind the plan. */
  details?(plan: CommandPlan, fleet: Fleet): Line[];
  /** Why there may be nothing to do. */
  whenEmpty(fleet: Fleet): string;
  prepareDemo?: PrepareDemo;
}

export async function runChange<CommandPlan extends Plan>(
  command: ChangeCommand<CommandPlan>,
  dir: string | undefined,
  flags: ChangeFlags,
): Promise<void> {
  const { fleet, place } = await openFleet(dir, flags, command.prepareDemo);
  assertNotInterrupted(fleet.environment.stateDir, fleet.root);
  const plan = await command.plan(fleet);
  const comparison = compareFleets(fleet, withFiles(fleet, new Overlay(fleet.files, plan.changes)));
  const details = () => command.details?.(plan, fleet) ?? [];
  await runOffer(
    { name: command.name, plan, place, comparison, details, whenEmpty: () => command.whenEmpty(fleet) },
    flags,
  );
}
