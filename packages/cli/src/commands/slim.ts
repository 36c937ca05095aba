import { formatNumber, plural } from '@memfleet/base/files';
import { contextOf, inheritedBudgetOf } from '@memfleet/model';
import {
  parseSlimPlanFile,
  planSlim,
  type SlimOptions,
  type SlimPlan,
  slimPlanFileText,
} from '@memfleet/slim';
import { slimView, unusedView } from '@memfleet/views/places';
import { runChange } from '../change.ts';
import type { ChangeFlags } from '../flags.ts';
import { type PlanFileFlags, withPlanFile } from '../plan-file.ts';

type SlimFlags = ChangeFlags & SlimOptions & PlanFileFlags;

const PLAN_FILE = {
  kind: 'plan file of slim',
  mark: 'Set each \\"place\\"',
  subject: 'The table of sections is',
  quotesMemory: false,
  parse: parseSlimPlanFile,
  textOf: slimPlanFileText,
};

export function run(dir: string | undefined, flags: SlimFlags): Promise<unknown> {
  let briefs: SlimPlan['briefs'] = [];
  return runChange(
    {
      name: 'slim',
      demoIsProject: true,
      hidesComparison: true,
      plan(fleet) {
        const plan = withPlanFile(fleet, flags, PLAN_FILE, (judged) => planSlim(fleet, { ...flags, judged }));
        briefs = plan.briefs;
        return plan;
      },
      details: (plan) =>
        plan.changes.length > 0 ? slimView(plan, flags.diff ?? false) : unusedView(plan.unused),
      whenEmpty(fleet) {
        if (briefs.length > 0) return `${plural(briefs.length, 'brief is', 'briefs are')} current.`;
        const most = Math.max(...fleet.selected.map((agent) => contextOf(fleet, agent).inheritedChars));
        const budget = flags.budget ?? inheritedBudgetOf(fleet);
        const inherit = `Subagents inherit ${fleet.selected.length > 1 ? 'up to ' : ''}${formatNumber(most)} chars of instructions`;
        return most > budget
          ? `${inherit}, and none can have a brief.`
          : `${inherit}, within the budget of ${formatNumber(budget)}.`;
      },
    },
    dir,
    flags,
  );
}
