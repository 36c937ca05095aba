import { unlessUnreadable } from '@memfleet/base/files';
import { planPointers } from '@memfleet/pointers';
import { type Choices, withoutUnsetChoices } from '../choices.ts';
import type { Stages } from './stages.ts';

const canPlan = (plan: () => object) => unlessUnreadable(plan) !== undefined;

/** Choices from an earlier day, less those about agents and files that have gone since. */
export function stillValid(stages: Stages, saved: Choices): Choices {
  const layout = saved.layout ?? 'launch-dir';
  const addAgent = saved.addAgent?.filter((dir) => canPlan(() => stages.roster({ layout, addAgent: [dir] })));
  const renames = Object.entries(saved.rename ?? {});
  const present = stages.roster({ layout, addAgent }).fleet.agents.map(({ name }) => name);
  const kept = Object.fromEntries(renames.filter(([from]) => present.includes(from)));
  const rename = canPlan(() => stages.roster({ layout, addAgent, rename: kept })) ? kept : undefined;

  const { fleet } = stages.roster({ layout, addAgent, rename });
  const names = fleet.agents.map(({ name }) => name);
  const matching = (flag: 'move' | 'only') =>
    saved[flag] && canPlan(() => planPointers(fleet, {}))
      ? saved[flag].filter((id) => canPlan(() => planPointers(fleet, { [flag]: [id] })))
      : saved[flag];
  return withoutUnsetChoices({
    ...saved,
    addAgent,
    rename,
    agent: saved.agent?.filter((name) => names.includes(name)),
    unassigned: ['copy', 'keep', 'shared', ...names].find((name) => name === saved.unassigned),
    move: matching('move'),
    only: matching('only'),
    to: saved.to && canPlan(() => stages.step('slim', { ...saved, addAgent, rename })) ? saved.to : undefined,
  });
}
