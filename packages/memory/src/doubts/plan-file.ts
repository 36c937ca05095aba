import { parseStored, toJsonText } from '@memfleet/base/files';
import * as z from 'zod/mini';
import type { Doubt } from './doubts.ts';

/** A change that no doubt asks for. `memory` and `with` are ids in one store. */
export interface TidyAction {
  do: 'forget' | 'supersede' | 'pin' | 'merge';
  store: string;
  memory: string;
  /** The memory that supersedes it, or that it is merged into. */
  with?: string;
  because?: string;
}

/** Verdicts and actions as a user has left them in a file. It names doubts and memories, and never a path or a text to write. */
export interface TidyPlanFile {
  doubts: { id: string; store: string; entries: { verdict: 'keep' | 'drop' | null }[] }[];
  actions?: TidyAction[];
}

const FORMAT = {
  name: 'plan file',
  version: 2,
  whenDamaged: 'Correct it, or write a new one with --plan-out.',
  schema: z.object({
    version: z.literal([1, 2]),
    actions: z.optional(
      z.array(
        z.object({
          do: z.enum(['forget', 'supersede', 'pin', 'merge']),
          store: z.string(),
          memory: z.string(),
          with: z.optional(z.string()),
          because: z.optional(z.string()),
        }),
      ),
    ),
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
  'Set each "verdict" to "keep" or "drop", or leave it null. A dropped entry moves to set-aside.md in its store, and nothing is deleted. A doubt whose entries are all kept is not raised again. Each of "actions" has "do" (forget, supersede, pin or merge), "store", the id of a "memory", and "because". To supersede or merge, "with" is the id of the memory that stays. Then run memfleet memory tidy --plan with this file.';

export const parseTidyPlanFile = (file: string, text: string): TidyPlanFile =>
  parseStored(FORMAT, file, text);

export const tidyPlanFileText = (doubts: Doubt[]): string =>
  toJsonText({
    version: FORMAT.version,
    help: HELP,
    actions: [],
    doubts: doubts.map(({ entries, ...doubt }) => ({
      ...doubt,
      entries: entries.map(({ text }) => ({ text, verdict: null })),
    })),
  });
