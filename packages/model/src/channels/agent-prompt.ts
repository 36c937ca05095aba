import type { ChannelDescriptor } from '../blocks/descriptor.ts';

export const agentPrompt: ChannelDescriptor = {
  label: 'agent prompt',
  holds: 'prompt',
  arrivesAs: 'text',
  paid: 'session',
  cached: true,
  inherited: false,
  ofDefinition: (_, { path, prompt }) => [{ channel: 'agent-prompt', path, text: prompt, loaded: prompt }],
  reaches: () => true,
};
