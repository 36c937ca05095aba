import type { Channel } from '../blocks/block.ts';
import type { ChannelDescriptor } from '../blocks/descriptor.ts';
import { gitSnapshot } from './git-snapshot.ts';
import { sessionStartHook, subagentStartHook, userPromptSubmitHook } from './hooks.ts';
import { claudeMd, importedFile, rule } from './instructions.ts';
import { mcpInstructions, mcpTools } from './mcp.ts';
import { agentMemory, autoMemory, memoryInstructions } from './memory.ts';
import { outputStyle } from './output-style.ts';
import { agentPrompt, initialPrompt, systemPrompt } from './prompts.ts';
import { preloadedSkill, skillListing } from './skills.ts';
import { subagentListing } from './subagent-listing.ts';

/** In the order of arrival. */
export const CHANNELS: Record<Channel, ChannelDescriptor> = {
  'system-prompt': systemPrompt,
  'agent-prompt': agentPrompt,
  'memory-instructions': memoryInstructions,
  'agent-memory': agentMemory,
  'claude-md': claudeMd,
  rule,
  import: importedFile,
  'auto-memory': autoMemory,
  'git-snapshot': gitSnapshot,
  'initial-prompt': initialPrompt,
  'preloaded-skill': preloadedSkill,
  'output-style': outputStyle,
  'session-start-hook': sessionStartHook,
  'user-prompt-submit-hook': userPromptSubmitHook,
  'subagent-start-hook': subagentStartHook,
  'subagent-listing': subagentListing,
  'mcp-instructions': mcpInstructions,
  'mcp-tools': mcpTools,
  'skill-listing': skillListing,
};
