import { parseStored, toJsonText } from '@memfleet/files';
import * as z from 'zod/mini';
import type { Doubt } from './doubts.ts';

/** Verdicts as a user has left them in a file. It names doubts, and never a path or a text to write. */
export interface TidyPlanFile {
  doubts: { id: string; store: string; entries: { verdict: 'keep' | 'drop' | null }[] }[];
}

const FORMAT = {
  name: 'plan file',
  version: 1,
  whenDamaged: 'Correct it, or write a new one with --plan-out.',
  schema: z.object({
    version: z.literal(1),
    doubts: z.array(
      z.object({
        id: z.string(),
        store: z.string(),
        entries: z.array(z.object({ verdict: z.nullable(z.enum(['keep', 'drop'])) })),
      }),
    ),
  }),
};

const HELP =
  'Set each "verdict" to "keep" or "drop", or leave it null. A dropped entry moves to set-aside.md in its store, and nothing is deleted. A doubt whose entries are all kept is not raised again. Then run memfleet memory tidy --plan with this file.';

export const parseTidyPlanFile = (file: string, text: string): TidyPlanFile =>
  parseStored(FORMAT, file, text);

export const tidyPlanFileText = (doubts: Doubt[]): string =>
  toJsonText({
    version: FORMAT.version,
    help: HELP,
    doubts: doubts.map(({ entries, ...doubt }) => ({
      ...doubt,
      entries: entries.map(({ text }) => ({ text, verdict: null })),
    })),
  });
