import { memoizeWeakly } from '@memfleet/base/files';
import type { Block } from '../blocks/block.ts';
import type { ChannelDescriptor } from '../blocks/descriptor.ts';
import type { AgentContext } from '../context/context.ts';
import type { Definition } from '../context/definitions.ts';
import { inListingOrder } from '../context/folders.ts';
import { deniedSubagents, subagentsNamedIn } from '../context/tools.ts';

const MEMORY_TOOLS = ['Write', 'Edit', 'Read'];

export const subagentListing: ChannelDescriptor = {
  label: 'subagent listing',
  holds: 'listing',
  arrivesAs: 'entry',
  entry: 'subagent',
  paid: 'session',
  cached: true,
  inherited: true,
  isRecent: true,
  ofThread: (context) => entriesOf(context),
  reaches: (thread) => thread.hasTool('Agent'),
};

const entriesOf = memoizeWeakly((context: AgentContext): Block[] => {
  const denied = deniedSubagents(context.settings);
  // `Agent(a, b)` among the main thread's tools narrows the list for the whole session.
  const only = subagentsNamedIn(context.role?.tools.allowed ?? []);
  return context.definitions
    .filter(({ name }) => !denied.includes(name) && (only.length === 0 || only.includes(name)))
    .sort((a, b) => inListingOrder(a.name, b.name))
    .map((definition) => {
      const { name, path, plugin, description } = definition;
      const text = `- ${name}: ${description} (Tools: ${toolsAsListed(context, definition)})`;
      return { channel: 'subagent-listing', path, name, plugin, text, loaded: text };
    });
});

function toolsAsListed(
  { memory }: AgentContext,
  { tools: { allowed, disallowed }, memoryDir }: Definition,
): string {
  const forMemory =
    allowed && memoryDir && !memory.offBecause ? MEMORY_TOOLS.filter((tool) => !allowed.includes(tool)) : [];
  const named = [...(allowed ?? []), ...forMemory];
  if (named.length > 0) return named.filter((tool) => !disallowed.includes(tool)).join(', ') || 'None';
  return disallowed.length > 0 ? `All tools except ${disallowed.join(', ')}` : 'All tools';
}
