import { expandHome, isInside } from '@memfleet/base/files';
import type { Plan } from '@memfleet/history/plan';
import { type Fleet, showPath } from '@memfleet/model';
import { type OwnFile, readOwnFile, writeOwnFile } from './own-file.ts';

export interface PlanFileFlags {
  plan?: string;
  planOut?: string;
}

/** A file in which a person, or their agent, corrects a planner's choices. */
interface PlanFileFormat<Choices, Result> extends Pick<OwnFile, 'kind' | 'mark'> {
  /** Starts the sentence "… in <file>", such as "The owners are". */
  subject: string;
  quotesMemory: boolean;
  parse(file: string, text: string): Choices;
  textOf(plan: Result, fleet: Fleet): string;
}

/** Runs a planner with the choices from `--plan`, and writes its own to `--plan-out`. */
export function withPlanFile<Choices, Part, Result extends Plan & Part>(
  fleet: Fleet,
  flags: PlanFileFlags,
  { kind, mark, subject, quotesMemory, parse, textOf }: PlanFileFormat<Choices, Part>,
  planner: (choices: Choices | undefined) => Result,
): Result {
  const file: OwnFile = { kind, mark, flag: '--plan-out', mode: quotesMemory ? 0o600 : 0o644 };
  const [input, output] = [flags.plan, flags.planOut].map(
    (path) => path && expandHome(path, fleet.environment.home),
  );
  const plan = planner(input ? parse(input, readOwnFile(fleet, file, input)) : undefined);
  if (!output) return plan;
  writeOwnFile(fleet, file, output, textOf(plan, fleet));
  const caution =
    quotesMemory && isInside(fleet.root, output) ? ' It quotes private memory, so do not commit it.' : '';
  const message = `${subject} in ${showPath(fleet, output)}. Edit it, then pass it to --plan.${caution}`;
  return { ...plan, notes: [{ level: caution ? 'warning' : 'info', message }, ...plan.notes] };
}
