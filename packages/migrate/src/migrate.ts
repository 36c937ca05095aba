import { type Delivered, type DistillOptions, planDistill } from '@memfleet/distill';
import { MemfleetError } from '@memfleet/files';
import { contextOf, type Fleet, withFiles } from '@memfleet/model';
import { Draft, type Plan } from '@memfleet/plan';
import { type PointerOptions, type PointersPlan, planPointers } from '@memfleet/pointers';
import { planSplit, type SplitOptions, type SplitPlan } from '@memfleet/split';
import { planRoster, type RosterOptions } from './roster.ts';

export type MigrateOptions = RosterOptions & SplitOptions & PointerOptions & DistillOptions;

export interface MigratePlan extends SplitPlan, PointersPlan {
  delivered: Delivered[];
}

/** Split, pointers and distill as one plan. Each step sees the files as the one before leaves them. */
export function planMigrate(found: Fleet, options: MigrateOptions = {}): MigratePlan {
  const draft = new Draft(found.files, found.root);
  const { fleet, ...roster } = planRoster(found, options);
  draft.include(roster);
  const step = <StepPlan extends Plan>(planner: (fleet: Fleet, options: MigrateOptions) => StepPlan) => {
    const plan = planner(withFiles(fleet, draft.files), options);
    draft.include(plan);
    return plan;
  };
  const { memories, stores } = step(planSplit);
  const { imports, inline } = step(planPointers);
  const { delivered } = step(planDistill);
  assertNothingLost(fleet, withFiles(fleet, draft.files), delivered);
  return { ...draft.finish(), memories, stores, imports, inline, delivered };
}

/** The promise of a migration, checked on the model: what loaded before still reaches the main thread. */
function assertNothingLost(before: Fleet, after: Fleet, delivered: Delivered[]): void {
  for (const agent of before.agents) {
    const reaching = new Set([
      ...contextOf(after, agent).loadedInstructions.map(({ realPath }) => realPath),
      ...delivered.filter(({ agents }) => agents.includes(agent.name)).flatMap(({ sources }) => sources),
    ]);
    const lost = contextOf(before, agent).loadedInstructions.find(({ realPath }) => !reaching.has(realPath));
    if (!lost) continue;
    throw new MemfleetError(`loads for ${agent.name} today, and would not reach it after the migration`, {
      code: 'unsafe-change',
      file: lost.path,
      nextStep: 'Leave it, and the file that imports it, as they are with --keep.',
    });
  }
}
