import type { Channel } from '../blocks/block.ts';
import type { ChannelDescriptor } from '../blocks/descriptor.ts';
import { agentPrompt } from './agent-prompt.ts';
import { gitSnapshot } from './git-snapshot.ts';
import { sessionStartHook, subagentStartHook, userPromptSubmitHook } from './hooks.ts';
import { claudeMd, importedFile, rule } from './instructions.ts';
import { agentMemory, autoMemory } from './memory.ts';
import { outputStyle } from './output-style.ts';

/** In the order of arrival. */
export const CHANNELS: Record<Channel, ChannelDescriptor> = {
  'agent-prompt': agentPrompt,
  'agent-memory': agentMemory,
  'claude-md': claudeMd,
  rule,
  import: importedFile,
  'auto-memory': autoMemory,
  'git-snapshot': gitSnapshot,
  'output-style': outputStyle,
  'session-start-hook': sessionStartHook,
  'user-prompt-submit-hook': userPromptSubmitHook,
  'subagent-start-hook': subagentStartHook,
};
