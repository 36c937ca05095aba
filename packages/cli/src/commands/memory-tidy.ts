import { parseTidyPlanFile, planTidy, type TidyPlan, tidyPlanFileText } from '@memfleet/memory';
import { storesOf } from '@memfleet/model';
import { maskedData } from '@memfleet/views/outlet';
import { tidyView } from '@memfleet/views/stores';
import { ALL_TIDY, tidyAll } from '../all-projects/tidy.ts';
import type { ChangeFlags } from '../flags.ts';
import { noteProjectsBelow } from '../open-fleet.ts';
import { type PlanFileFlags, withPlanFile } from '../plan-file.ts';
import { change } from './memory-change.ts';

const PLAN_FILE = {
  kind: 'plan file of tidy',
  mark: '"doubts"',
  subject: 'What needs judgement is',
  quotesMemory: true,
  parse: parseTidyPlanFile,
  textOf: ({ doubts }: TidyPlan) => tidyPlanFileText(maskedData(doubts)),
};

export function run(dir: string | undefined, flags: ChangeFlags & PlanFileFlags): Promise<unknown> {
  if (flags.allProjects) return tidyAll(dir, flags);
  return change(
    {
      name: 'memory tidy',
      plan(fleet) {
        noteProjectsBelow(fleet);
        return withPlanFile(fleet, flags, PLAN_FILE, (verdicts) =>
          planTidy(fleet, { stores: flags.agent, verdicts }),
        );
      },
      details: (plan) => tidyView(plan, flags.diff ?? false),
      whenEmpty: (fleet) =>
        storesOf(fleet).some((store) => fleet.files.stat(store.dir))
          ? ALL_TIDY
          : 'There is no store here, so no index was looked at. --all-projects looks at those of every project.',
      // The demo is not migrated, so that its one index is over the cap.
      prepareDemo: undefined,
    },
    dir,
    flags,
  );
}
