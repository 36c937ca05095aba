import { MemfleetError, parseStored, toJsonText } from '@memfleet/files';
import * as z from 'zod/mini';
import type { PlacedSection } from './outcome.ts';
import { isPlace, type SectionPlace } from './places.ts';
import type { SlimPointer } from './pointers.ts';

/** The judgements behind a plan, for a person or their own agent to correct. */
export interface SlimPlanFile {
  sections: { id: string; place: SectionPlace }[];
  pointers?: SlimPointer[];
}

const FORMAT = {
  name: 'plan file of slim',
  version: 1,
  whenDamaged:
    'A place is keep, main, demand or paths:<glob>. Correct the file, or write a new one with --plan-out.',
  schema: z.object({
    version: z.literal(1),
    sections: z.array(
      z.object({
        id: z.string(),
        place: z.custom<SectionPlace>((value) => typeof value === 'string' && isPlace(value)),
      }),
    ),
    pointers: z.optional(z.array(z.object({ file: z.string(), when: z.string() }))),
  }),
};

const HELP =
  'Set each "place" to keep (subagents inherit it), main (the main thread only), demand (behind a pointer) or paths:<glob> (a scoped rule). Hard rules stay whatever you choose. "when" ends the sentence "read it when".';

export const parseSlimPlanFile = (file: string, text: string): SlimPlanFile =>
  parseStored(FORMAT, file, text);

export const slimPlanFileText = ({
  sections,
  pointers,
}: {
  sections: PlacedSection[];
  pointers: SlimPointer[];
}): string =>
  toJsonText({
    version: FORMAT.version,
    help: HELP,
    sections: sections.map(({ id, place, chars, ruleChars, reason }) => ({
      id,
      place,
      chars,
      ruleChars,
      reason,
    })),
    pointers,
  });

export function assertPlainWording({ file, when }: SlimPointer): void {
  if (/^[^\p{Cc}`]{1,600}$/u.test(when) && when.trim() && !/(?:^|\W)@|<!--/.test(when)) return;
  throw new MemfleetError(`the wording of the pointer to ${file} cannot be used`, {
    code: 'usage',
    nextStep: 'Write one line of up to 600 chars, with no import, backtick or comment in it.',
  });
}
