import { expandHome, isInside } from '@memfleet/files';
import { type Fleet, showPath } from '@memfleet/model';
import { parsePlanFile, planFileText, type SplitOptions, type SplitPlan } from '@memfleet/split';
import type { ChangeFlags } from './flags.ts';
import type { OwnFile } from './own-file.ts';
import { readOwnFile, writeOwnFile } from './own-file.ts';
import { progressBar } from './terminal/progress.ts';

export interface SplitFlags extends ChangeFlags, SplitOptions {
  plan?: string;
  planOut?: string;
}

const PLAN_FILE: OwnFile = { kind: 'plan file', flag: '--plan-out', mark: '"memories"', mode: 0o600 };

/** Runs a planner that splits, with the plan files that the flags name read before it and written after. */
export function withPlanFiles<Flags extends SplitFlags, Result extends SplitPlan>(
  fleet: Fleet,
  flags: Flags,
  planner: (fleet: Fleet, options: Flags) => Result,
): Result {
  const locate = (path: string) => expandHome(path, fleet.environment.home);
  const owners = flags.plan ? readPlanFile(fleet, locate(flags.plan)) : undefined;
  const suggest = flags.suggest || flags.planOut !== undefined;
  const plan = planner(fleet, { ...flags, owners, suggest, onProgress: progressBar('Reading transcripts') });
  if (flags.planOut) writePlanFile(fleet, locate(flags.planOut), plan);
  return plan;
}

function readPlanFile(fleet: Fleet, file: string) {
  return parsePlanFile(file, readOwnFile(fleet, PLAN_FILE, file));
}

function writePlanFile(fleet: Fleet, file: string, plan: SplitPlan): void {
  writeOwnFile(
    fleet,
    PLAN_FILE,
    file,
    planFileText(
      fleet.agents.map(({ name }) => name),
      plan.memories,
    ),
  );
  const caution = isInside(fleet.root, file) ? ' It quotes private memory, so do not commit it.' : '';
  const message = `The owners are in ${showPath(fleet, file)}. Edit it, then pass it to --plan.${caution}`;
  plan.notes.unshift({ level: caution ? 'warning' : 'info', message });
}
