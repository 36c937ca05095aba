import { parseStored, toJsonText, uniqueBy } from '@memfleet/base/files';
import * as z from 'zod/mini';
import type { BriefOutcome } from './briefs/outcome.ts';
import { isPlace, type SectionPlace } from './places.ts';
import type { PlacedSection } from './table.ts';

/** A line that tells an agent when to read a file that it was not given. */
export interface SlimPointer {
  /** From the root. */
  file: string;
  /** The words after "read it when". */
  when: string;
}

/** The judgements behind a plan, for a person or their own agent to correct. */
export interface SlimPlanFile {
  /** In version 1, a section's hard rules stayed whatever its place was. */
  version?: 1 | 2;
  sections: { id: string; place: SectionPlace }[];
  pointers?: SlimPointer[];
}

const FORMAT = {
  name: 'plan file of slim',
  version: 2,
  whenDamaged:
    'A place is keep, main, a list of subagents, demand or paths:<glob>. Correct the file, or write a new one with --plan-out.',
  schema: z.object({
    version: z.literal([1, 2]),
    sections: z.array(z.object({ id: z.string(), place: z.string().check(z.refine(isPlace)) })),
    pointers: z.optional(z.array(z.object({ file: z.string(), when: z.string() }))),
  }),
};

const HELP =
  'Set each "place" to keep (every subagent gets it), main (none does), or those that get it, such as "reviewer,tester". None of these edits your instructions. demand (behind a pointer) and paths:<glob> (a scoped rule) move a section out of its file, for the main thread too.';

export const parseSlimPlanFile = (file: string, text: string): SlimPlanFile =>
  parseStored(FORMAT, file, text);

/** One section on each line, so that the table is easy to read and to edit. */
export function slimPlanFileText({
  briefs,
  sections,
  pointers,
}: {
  briefs: BriefOutcome[];
  sections: PlacedSection[];
  pointers: SlimPointer[];
}): string {
  const text = toJsonText({
    version: FORMAT.version,
    help: HELP,
    subagents: uniqueBy(briefs, ({ subagent }) => subagent).map(({ subagent, file }) => ({
      name: subagent,
      file,
    })),
    sections: sections.map(({ id, place, chars, hasHardRule, reason }) => ({
      id,
      place,
      chars,
      hasHardRule,
      reason,
    })),
    pointers,
  });
  return text.replace(/\n {6}|\n {4}(?=\})/g, ' ');
}
