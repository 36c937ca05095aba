import { expandHome, formatNumber } from '@memfleet/files';
import { type Fleet, showPath } from '@memfleet/model';
import {
  parseSlimPlanFile,
  planSlim,
  type SlimOptions,
  type SlimPlan,
  slimPlanFileText,
} from '@memfleet/slim';
import { placesView } from '@memfleet/views/places';
import { runChange } from '../change.ts';
import type { ChangeFlags } from '../flags.ts';
import { type OwnFile, readOwnFile, writeOwnFile } from '../own-file.ts';

interface SlimFlags extends ChangeFlags, SlimOptions {
  plan?: string;
  planOut?: string;
}

const PLAN_FILE: OwnFile = {
  kind: 'plan file of slim',
  flag: '--plan-out',
  mark: '"ruleChars"',
  mode: 0o644,
};

export function run(dir: string | undefined, flags: SlimFlags): Promise<unknown> {
  let inherited: SlimPlan['inherited'] = [];
  return runChange(
    {
      name: 'slim',
      demoIsProject: true,
      plan(fleet) {
        const plan = planWithFiles(fleet, flags);
        inherited = plan.inherited;
        return plan;
      },
      details: (plan) => (plan.changes.length > 0 ? placesView(plan.sections, true) : []),
      whenEmpty() {
        const [most, budget] = [Math.max(...inherited.map(({ after }) => after)), inherited[0]?.budget ?? 0];
        return most > budget
          ? 'All that can move has moved.'
          : `Subagents inherit ${inherited.length > 1 ? 'up to ' : ''}${formatNumber(most)} chars of instructions, within the budget of ${formatNumber(budget)}.`;
      },
    },
    dir,
    flags,
  );
}

function planWithFiles(fleet: Fleet, flags: SlimFlags): SlimPlan {
  const [input, output] = [flags.plan, flags.planOut].map(
    (path) => path && expandHome(path, fleet.environment.home),
  );
  const judged = input ? parseSlimPlanFile(input, readOwnFile(fleet, PLAN_FILE, input)) : undefined;
  const plan = planSlim(fleet, { ...flags, judged });
  if (!output) return plan;
  writeOwnFile(fleet, PLAN_FILE, output, slimPlanFileText(plan));
  const message = `The places are in ${showPath(fleet, output)}. Edit it, then pass it to --plan.`;
  return { ...plan, notes: [{ level: 'info', message }, ...plan.notes] };
}
