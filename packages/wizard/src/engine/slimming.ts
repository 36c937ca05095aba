import { type SlimPlan, wouldBrief, wouldRenew } from '@memfleet/slim';
import type { Choices } from '../choices.ts';
import type { Stages } from './stages.ts';

export type Slimming = Pick<SlimPlan, 'briefs' | 'sections'>;

/** What slim would do, whether or not it is switched on. Undefined if no subagent is due a brief or a renewal after the earlier steps. */
export function slimmingOf(stages: Stages, choices: Choices): Slimming | undefined {
  const fleet = stages.before('slim', choices);
  if (!choices.slim && !wouldBrief(fleet) && !wouldRenew(fleet)) return undefined;
  const { briefs, sections } = stages.step('slim', { ...choices, slim: true }).plan;
  return briefs.length > 0 || sections.some(({ place }) => place !== 'keep')
    ? { briefs, sections }
    : undefined;
}
