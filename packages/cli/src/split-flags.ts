import { writeFileSync } from 'node:fs';
import { expandHome, fileError, isInside, MemfleetError, readExactText, readText } from '@memfleet/files';
import { type Fleet, showPath } from '@memfleet/model';
import { parsePlanFile, planFileText, type SplitOptions, type SplitPlan } from '@memfleet/split';
import type { ChangeFlags } from './flags.ts';
import { progressBar } from './terminal/progress.ts';

export interface SplitFlags extends ChangeFlags, SplitOptions {
  plan?: string;
  planOut?: string;
}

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

function readPlanFile({ files }: Fleet, file: string) {
  const text = readExactText(files, file);
  if (text === undefined)
    throw new MemfleetError('no such file', { file, nextStep: 'Write one with --plan-out.' });
  return parsePlanFile(file, text);
}

function writePlanFile(fleet: Fleet, file: string, plan: SplitPlan): void {
  if (fleet.files.stat(file) && !/^$|"memories"/.test(readText(fleet.files, file) ?? 'not a file')) {
    throw new MemfleetError('exists, and is not a plan file', {
      file,
      nextStep: 'Give --plan-out another name.',
    });
  }
  try {
    writeFileSync(
      file,
      planFileText(
        fleet.agents.map(({ name }) => name),
        plan.memories,
      ),
      { mode: 0o600 },
    );
  } catch (error) {
    throw fileError('write it', file, error);
  }
  const caution = isInside(fleet.root, file) ? ' It quotes private memory, so do not commit it.' : '';
  const message = `The owners are in ${showPath(fleet, file)}. Edit it, then pass it to --plan.${caution}`;
  plan.notes.unshift({ level: caution ? 'warning' : 'info', message });
}
