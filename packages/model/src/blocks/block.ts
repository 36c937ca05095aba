import type { Instruction } from '../context/instruction.ts';
import type { Hook } from '../hooks/hooks.ts';
import type { Plugin } from '../plugins/plugin.ts';
import type { Index } from '../store/index.ts';
import type { RecordedRun } from '../transcripts/index.ts';

/** These names are in the JSON output, so they never change. */
export type Channel =
  | 'system-prompt'
  | 'agent-prompt'
  | 'memory-instructions'
  | 'agent-memory'
  | 'claude-md'
  | 'rule'
  | 'import'
  | 'auto-memory'
  | 'git-snapshot'
  | 'initial-prompt'
  | 'preloaded-skill'
  | 'output-style'
  | 'skill-listing'
  | 'subagent-listing'
  | 'mcp-instructions'
  | 'mcp-tools'
  | 'session-start-hook'
  | 'user-prompt-submit-hook'
  | 'subagent-start-hook';

/** One piece of context from one source. */
export interface Block {
  channel: Channel;
  /** The file that it comes from. For a hook, the settings file that declares it. */
  path: string;
  /** The text with no cap applied. Undefined where it cannot be known. */
  text: string | undefined;
  /** What reaches the model: the start of `text`, except that a git snapshot is cut in its middle. */
  loaded: string | undefined;
  /** The length of a text that the client writes itself, of which memfleet has no copy. */
  size?: number;
  /** The skill, subagent or MCP server that it is about. */
  name?: string;
  plugin?: Plugin;
  /** The client fills in commands or variables, so what arrives differs a little from `text`. */
  varies?: boolean;
  /** Why some or all of the text does not arrive. */
  note?: string;
  instruction?: Instruction;
  index?: Index;
  hook?: Hook;
  /** Set if the text is from a hook's earlier run in a transcript. The next run may print something else. */
  recorded?: RecordedRun;
}

export const isCut = ({ text, loaded }: Block): boolean => Boolean(loaded) && loaded !== text;

/** Undefined where it cannot be known. */
export const loadedCharsOf = ({ loaded, size }: Block): number | undefined => loaded?.length ?? size;
