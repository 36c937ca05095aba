import { assertNotInterrupted } from '@memfleet/history';
import { Overlay, type Plan } from '@memfleet/history/plan';
import { type Fleet, withFiles } from '@memfleet/model';
import { compareFleets } from '@memfleet/report';
import type { Line } from '@memfleet/views/text';
import type { ChangeFlags } from './flags.ts';
import { runOffer } from './offer.ts';
import { openFleet, type PrepareDemo } from './open-fleet.ts';

export interface ChangeCommand<CommandPlan extends Plan> {
  name: string;
  plan(fleet: Fleet): CommandPlan | Promise<CommandPlan>;
  /** For a command that changes who the agents are. `--agent` then names them as they will be. */
  regroup?(fleet: Fleet): Fleet;
  /** The decisions behind the plan. */
  details?(plan: CommandPlan, fleet: Fleet): Line[];
  /** Why there may be nothing to do. */
  whenEmpty(fleet: Fleet): string;
  /** Leaves out the table of each agent's context, for a command that has a view of its own. */
  skipsComparison?: boolean;
  /** Gives that table only with `--format json`, since the details say more. */
  hidesComparison?: boolean;
  prepareDemo?: PrepareDemo;
  /** `--demo` makes one agent with large instructions, in place of a fleet. */
  demoIsProject?: boolean;
}

export async function runChange<CommandPlan extends Plan>(
  command: ChangeCommand<CommandPlan>,
  dir: string | undefined,
  flags: ChangeFlags,
): Promise<CommandPlan> {
  const { fleet, location } = await openFleet(
    dir,
    { ...flags, agent: command.regroup ? undefined : flags.agent, demoIsProject: command.demoIsProject },
    command.prepareDemo,
  );
  assertNotInterrupted(fleet.environment.stateDir, fleet.root);
  const plan = await command.plan(fleet);
  const subject = command.regroup?.(fleet) ?? fleet;
  const comparison =
    command.skipsComparison || (command.hidesComparison && flags.format !== 'json')
      ? []
      : compareFleets(subject, withFiles(subject, new Overlay(fleet.files, plan.changes)));
  const details = () => command.details?.(plan, fleet) ?? [];
  await runOffer(
    {
      name: command.name,
      plan,
      location,
      fleet,
      comparison,
      details,
      whenEmpty: () => command.whenEmpty(fleet),
    },
    flags,
  );
  return plan;
}
