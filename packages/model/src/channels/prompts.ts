import type { ChannelDescriptor } from '../blocks/descriptor.ts';
import { isMain, type Thread } from '../blocks/thread.ts';
import { textOf } from '../context/fields.ts';
import { scriptPromptsOf } from '../fleet/launch.ts';

const prompt = {
  holds: 'prompt',
  arrivesAs: 'text',
  paid: 'session',
  cached: true,
  inherited: false,
} satisfies Partial<ChannelDescriptor>;

export const systemPrompt: ChannelDescriptor = {
  ...prompt,
  label: 'system prompt',
  ofAgent: ({ fleet, agent: { launch = {} } }) =>
    scriptPromptsOf(fleet, launch).map(({ path, text }) => ({
      channel: 'system-prompt',
      path,
      text,
      loaded: text,
    })),
  reaches: isMain,
};

/** A launch script's system prompt replaces both the prompt and the memory of the main thread's definition. */
export const hasDefinedPrompt = (thread: Thread): boolean => !thread.hasScriptPrompt;

export const agentPrompt: ChannelDescriptor = {
  ...prompt,
  label: 'agent prompt',
  ofDefinition: (_, { path, prompt: text, plugin }) => [
    { channel: 'agent-prompt', path, plugin, text, loaded: text },
  ],
  reaches: hasDefinedPrompt,
};

export const initialPrompt: ChannelDescriptor = {
  ...prompt,
  label: 'initial prompt',
  isRecent: true,
  ofDefinition(_, { path, fields, plugin }) {
    const text = textOf(fields.initialPrompt);
    return text ? [{ channel: 'initial-prompt', path, plugin, text, loaded: text }] : [];
  },
  reaches: isMain,
};
