import { sumOf } from '@memfleet/base/files';
import { CHANNELS } from '../channels/index.ts';
import type { AgentContext } from '../context/context.ts';
import type { Block } from './block.ts';
import { DEFAULT_SUBAGENT, subagentThread, type Thread } from './thread.ts';

const LISTING_BUDGET = 8_000;
const LISTINGS = [
  { channel: 'skill-listing', tool: 'Skill' },
  { channel: 'subagent-listing', tool: 'Agent' },
] as const;

/** The user's own entries in one of a thread's listings. */
export interface Listing {
  channel: (typeof LISTINGS)[number]['channel'];
  /** A thread without this tool does not get the listing. */
  tool: string;
  entries: Block[];
  chars: number;
}

/** The listings that the thread gets. */
export const listingsOf = (context: AgentContext, thread: Thread): Listing[] =>
  LISTINGS.filter(({ tool }) => thread.hasTool(tool)).map(({ channel, tool }) => {
    const entries = CHANNELS[channel].ofThread?.(context, thread) ?? [];
    return { channel, tool, entries, chars: sumOf(entries, ({ loaded = '' }) => loaded.length) };
  });

/** The listings that are over `lint.listingBudget` in a general-purpose subagent. */
export function listingsOverBudget(context: AgentContext): (Listing & { budget: number })[] {
  const budget = context.fleet.config.lint?.listingBudget ?? LISTING_BUDGET;
  if (context.agent.bare || context.skills.length + context.definitions.length === 0) return [];
  return listingsOf(context, subagentThread(context, DEFAULT_SUBAGENT))
    .filter(({ chars }) => chars > budget)
    .map((listing) => ({ ...listing, budget }));
}
