import { parseStored, toJsonText } from '@memfleet/base/files';
import * as z from 'zod/mini';
import type { PlanFile } from './options.ts';
import type { MemoryOutcome } from './outcome.ts';

export const PLAN_FILE_VERSION = 1;

const FORMAT = {
  name: 'plan file',
  version: PLAN_FILE_VERSION,
  whenDamaged: 'Correct it, or write a new one with --plan-out.',
  schema: z.object({
    version: z.literal(1),
    memories: z.array(
      z.object({
        store: z.string(),
        id: z.string(),
        owner: z.nullable(z.union([z.string(), z.array(z.string())])),
      }),
    ),
  }),
};

export const parsePlanFile = (file: string, text: string): PlanFile => parseStored(FORMAT, file, text);

/** The undecided come first, since they are what there is to edit. */
export function planFileText(agents: string[], outcomes: MemoryOutcome[]): string {
  const memories = outcomes
    .toSorted((a, b) => Math.sign(a.owners.length) - Math.sign(b.owners.length))
    .map(({ store, id, title, owners, because, suggestion }) => ({
      id,
      title,
      owner: owners.length > 1 ? owners : (owners[0] ?? null),
      because,
      suggestion:
        suggestion &&
        `${suggestion.owner} (${Math.round(suggestion.confidence * 100)}%): ${suggestion.reason}`,
      store,
    }));
  const help =
    'Set each "owner" to an agent, a list of agents, "all" or null. Then run memfleet split --plan with this file.';
  return toJsonText({ version: FORMAT.version, help, agents, memories });
}
