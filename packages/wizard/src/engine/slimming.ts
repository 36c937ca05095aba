import { isOverBudget, type PlacedSection, type SlimPlan } from '@memfleet/slim';
import type { Choices } from '../choices.ts';
import type { Stages } from './stages.ts';

export interface Slimming {
  /** Those that could move. */
  sections: PlacedSection[];
  /** Of the agent whose subagents inherit most. */
  inherited: SlimPlan['inherited'][number];
}

/** What slim would do, whether or not it is switched on. Undefined if the earlier steps meet the budget. */
export function slimmingOf(stages: Stages, choices: Choices): Slimming | undefined {
  if (!choices.slim && !isOverBudget(stages.before('slim', choices))) return undefined;
  const { plan } = stages.step('slim', { ...choices, slim: true });
  const sections = plan.sections.filter(({ chars, ruleChars }) => chars > ruleChars);
  const [inherited] = plan.inherited.toSorted((a, b) => b.before - a.before);
  return inherited && sections.length > 0 ? { sections, inherited } : undefined;
}
