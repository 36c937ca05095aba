import { sumOf } from '@memfleet/base/files';
import { CHANNELS } from '../channels/index.ts';
import { BUILT_IN_SUBAGENT_LISTING_CHARS, OWN_PROMPT_CHARS } from '../claude-code/index.ts';
import type { AgentContext } from '../context/context.ts';
import { skillListingOf } from '../skills/listing.ts';
import { type Block, loadedCharsOf } from './block.ts';
import type { ChannelDescriptor } from './descriptor.ts';
import { isMain, type Thread } from './thread.ts';

/** The chars that the client adds to a thread's blocks. Its tools' definitions are not counted. */
export interface ClientOverhead {
  /** Its own system prompt and reminders, roughly. */
  prompt: number;
  /** Its own skills and subagents in the listings. */
  builtIn: number;
  /** The headers and marks around the blocks, roughly. */
  wrapping: number;
}

/** The client's introduction. It is printed once before all instruction files, and once more before the index. */
const OPENING_CHARS = 229;

const WRAPPING: Record<ChannelDescriptor['arrivesAs'], (block: Block) => number> = {
  // Each line of an index is quoted, under a notice that says so.
  file: ({ path, index }) =>
    path.length + 68 + (index ? OPENING_CHARS + 2 * index.loaded.split('\n').length : 0),
  'hook-output': () => 38,
  snapshot: () => 310,
  entry: () => 1,
  skill: ({ path }) => path.length + 130,
  server: () => 2,
  'memory-instructions': () => 4,
  text: () => 2,
};

export function clientOverheadOf(context: AgentContext, thread: Thread, blocks: Block[]): ClientOverhead {
  const arriving = blocks.filter(loadedCharsOf);
  const { short, long, replaced, subagent } = OWN_PROMPT_CHARS;
  const ofMain = thread.replacesPrompt ? replaced : thread.model.hasLongPrompt ? long : short;
  return {
    prompt: isMain(thread) ? ofMain : subagent,
    builtIn:
      (thread.hasTool('Skill') ? skillListingOf(context, thread.model).builtInChars : 0) +
      (thread.hasTool('Agent') ? BUILT_IN_SUBAGENT_LISTING_CHARS : 0),
    wrapping:
      sumOf(arriving, (block) => WRAPPING[CHANNELS[block.channel].arrivesAs](block)) +
      (arriving.some(({ instruction }) => instruction) ? OPENING_CHARS : 0),
  };
}
