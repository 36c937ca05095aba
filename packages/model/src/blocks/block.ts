import { GIT_SNAPSHOT_CAP, INDEX_CAP, INSTRUCTION_CAP_BYTES } from '@memfleet/client';
import { HOOK_CAP } from '@memfleet/hooks';
import type { RecordedRun } from '@memfleet/transcripts';
import type { Instruction } from '../context/instruction.ts';
import type { Index } from '../context/memory.ts';
import type { Hook } from '../hooks/hooks.ts';

export interface Cap {
  limit: number;
  unit: 'chars' | 'bytes' | 'lines';
}

export interface ChannelFacts {
  /** When it is paid for, other than through inheritance. */
  paid: 'session' | 'turn' | 'spawn';
  /** Part of the prompt's stable start. */
  cached: boolean;
  /** Subagents get it too. */
  inherited: boolean;
  cap: Cap | undefined;
}

const instructions: ChannelFacts = {
  paid: 'session',
  cached: true,
  inherited: true,
  cap: { limit: INSTRUCTION_CAP_BYTES, unit: 'bytes' },
};
const indexCap: Cap = { limit: INDEX_CAP.chars, unit: 'chars' };
const hookCap: Cap = { limit: HOOK_CAP, unit: 'chars' };

export const CHANNELS = {
  'agent-prompt': { paid: 'session', cached: true, inherited: false, cap: undefined },
  'agent-memory': { paid: 'session', cached: true, inherited: false, cap: indexCap },
  'claude-md': instructions,
  rule: instructions,
  import: instructions,
  'auto-memory': { paid: 'session', cached: true, inherited: true, cap: indexCap },
  'git-snapshot': {
    paid: 'session',
    cached: true,
    inherited: true,
    cap: { limit: GIT_SNAPSHOT_CAP.statusChars, unit: 'chars' },
  },
  'session-start-hook': { paid: 'session', cached: true, inherited: false, cap: hookCap },
  'user-prompt-submit-hook': { paid: 'turn', cached: false, inherited: false, cap: hookCap },
  'subagent-start-hook': { paid: 'spawn', cached: false, inherited: true, cap: hookCap },
} satisfies Record<string, ChannelFacts>;

export type Channel = keyof typeof CHANNELS;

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
