import type { AgentContext } from '../context/context.ts';
import type { Definition } from '../context/definitions.ts';
import type { Block } from './block.ts';
import type { Thread } from './thread.ts';

export interface Cap {
  limit: number;
  unit: 'chars' | 'bytes' | 'lines';
}

/** `null` is unknown. */
export type CapUse = Cap & { used: number | null };

/** All that memfleet knows about one way in which text reaches the model. */
export interface ChannelDescriptor {
  /** The name that reports show. */
  label: string;
  holds: 'instructions' | 'index' | 'hook-output' | 'prompt' | 'git-state' | 'listing' | 'mcp';
  /** How it appears in a request: under a header with its path, as a hook's output, as an entry in a list, and so on. */
  arrivesAs:
    | 'file'
    | 'hook-output'
    | 'snapshot'
    | 'entry'
    | 'skill'
    | 'server'
    | 'memory-instructions'
    | 'text';
  /** How often its text is added: once a session, on every turn, or on every spawn. `inherited` is on top of this. */
  paid: 'session' | 'turn' | 'spawn';
  /** It is in the unchanging start of the prompt, which the API can cache. */
  cached: boolean;
  /** A general-purpose subagent gets it. */
  inherited: boolean;
  /** Set where a program or a transcript must be asked for the text, which is slow and cannot see a plan's files. */
  isLive?: true;
  /** Shown instead of a block's path, where the text does not come from a file. */
  sourceLabel?: string;
  /** The noun for one block, such as "skill". Set for channels with many small blocks, which tables show as one row. */
  entry?: string;
  /** The channel was measured only on recent clients: those with the trait `listsAsModelled`. */
  isRecent?: true;
  /** Its blocks for one agent, whichever threads they reach. */
  ofAgent?(context: AgentContext): Block[];
  /** Its blocks for a thread that runs as this definition. */
  ofDefinition?(context: AgentContext, definition: Definition): Block[];
  /** Its blocks for one thread, where they depend on that thread's model or tools. */
  ofThread?(context: AgentContext, thread: Thread): Block[];
  /** One of the agent's blocks as this thread gets it, where that differs from thread to thread. */
  asGivenTo?(thread: Thread, block: Block): Block;
  reaches(thread: Thread, block: Block): boolean;
  /** The cap that a block is closest to reaching, and how much of that cap it uses. */
  capOf?(block: Block, context: AgentContext): CapUse;
}
