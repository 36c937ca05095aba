import { formatNumber } from '@memfleet/files';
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
import { type PlanFileFlags, withPlanFile } from '../plan-file.ts';

type SlimFlags = ChangeFlags & SlimOptions & PlanFileFlags;

const PLAN_FILE = {
  kind: 'plan file of slim',
  mark: '"ruleChars"',
  subject: 'The places are',
  quotesMemory: false,
  parse: parseSlimPlanFile,
  textOf: slimPlanFileText,
};

export function run(dir: string | undefined, flags: SlimFlags): Promise<unknown> {
  let inherited: SlimPlan['inherited'] = [];
  return runChange(
    {
      name: 'slim',
      demoIsProject: true,
      plan(fleet) {
        const plan = withPlanFile(fleet, flags, PLAN_FILE, (judged) => planSlim(fleet, { ...flags, judged }));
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
