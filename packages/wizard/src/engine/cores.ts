import { isDeepStrictEqual } from 'node:util';
import { type CorePassage, DEFAULT_BUDGET, type Delivered } from '@memfleet/distill';
import { runStep } from '@memfleet/migrate';
import { type Agent, contextOf, hookBlocks, narrowedTo } from '@memfleet/model';
import type { Choices } from '../choices.ts';
import type { Stages } from './stages.ts';

export interface CorePreview
  extends Pick<Delivered, 'agents' | 'as' | 'chars' | 'hooks' | 'budget' | 'full' | 'spills'> {
  /** What the hooks print. */
  text: string;
  /** None unless this run makes a core. */
  passages: CorePassage[];
}

export interface Cores {
  /** The agents of each persona that is too large to be sent whole without asking. */
  groups: string[][];
  first: CorePreview;
}

export function coresOf(stages: Stages, choices: Choices): Cores | undefined {
  const groups = stages
    .step('distill', choices)
    .plan.delivered.filter(
      ({ group, as, chars }) =>
        group === 'persona' && as !== 'style' && (as === 'core' || chars > DEFAULT_BUDGET),
    )
    .map(({ agents }) => agents);
  return groups[0] && { groups, first: coreOf(stages, choices, groups[0]) };
}

export function coreOf(stages: Stages, choices: Choices, agents: string[]): CorePreview {
  const whole = stages.before('distill', choices);
  // A glob of --include must match for some agent, so with that flag all agents are planned.
  const fleet = choices.include ? whole : narrowedTo(whole, agents);
  const passages = new Map<string | undefined, CorePassage[]>();
  const { plan, fleet: after } = runStep('distill', fleet, {
    ...stages.optionsOf(choices),
    onCore: (file, own) => passages.set(file, own),
  });
  const delivered = plan.delivered.find(
    (one) => one.group === 'persona' && isDeepStrictEqual(one.agents, agents),
  ) as Delivered;

  const agent = after.agents.find(({ name }) => name === agents[0]) as Agent;
  const printed = hookBlocks(contextOf(after, agent), 'SessionStart').filter(
    ({ hook }) => hook?.run?.generated?.group === 'persona',
  );
  const text = printed
    .map(({ loaded }) => loaded)
    .join('\n\n')
    .trim();
  return { ...delivered, text, passages: passages.get(delivered.core) ?? [] };
}
