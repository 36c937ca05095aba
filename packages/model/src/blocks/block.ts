import type { Index } from '@memfleet/store';
import type { RecordedRun } from '@memfleet/transcripts';
import type { Instruction } from '../context/instruction.ts';
import type { Hook } from '../hooks/hooks.ts';

/** These names are in the JSON output, so they never change. */
export type Channel =
  | 'agent-prompt'
  | 'agent-memory'
  | 'claude-md'
  | 'rule'
  | 'import'
  | 'auto-memory'
  | 'git-snapshot'
  | 'output-style'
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
  /** Why not all of it does. */
  note?: string;
  instruction?: Instruction;
  index?: Index;
  hook?: Hook;
  /** The text is that of an earlier run, and the next may differ. */
  recorded?: RecordedRun;
}

export const isCut = ({ text, loaded }: Block): boolean => Boolean(loaded) && loaded !== text;
