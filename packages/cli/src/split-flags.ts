import type { Fleet } from '@memfleet/model';
import { parsePlanFile, planFileText, type SplitOptions, type SplitPlan } from '@memfleet/split';
import type { ChangeFlags } from './flags.ts';
import { type PlanFileFlags, withPlanFile } from './plan-file.ts';
import { progressBar } from './terminal/progress.ts';

export type SplitFlags = ChangeFlags & SplitOptions & PlanFileFlags;

const PLAN_FILE = {
  kind: 'plan file',
  mark: '"memories"',
  subject: 'The owners are',
  quotesMemory: true,
  parse: parsePlanFile,
  textOf: ({ memories }: SplitPlan, { agents }: Fleet) =>
    planFileText(
      agents.map(({ name }) => name),
      memories,
    ),
};

/** Runs `split` or `migrate` with the options that these flags stand for. */
export function withSplitFlags<Flags extends SplitFlags, Result extends SplitPlan>(
  fleet: Fleet,
  flags: Flags,
  planner: (fleet: Fleet, options: Flags) => Result,
): Result {
  const suggest = flags.suggest || flags.planOut !== undefined;
  return withPlanFile(fleet, flags, PLAN_FILE, (owners) =>
    planner(fleet, { ...flags, owners, suggest, onProgress: progressBar('Reading transcripts') }),
  );
}
