import { listOf, MemfleetError, memoizeWeakly, unique, uniqueBy } from '@memfleet/files';
import { CHANNELS } from '../channels/index.ts';
import type { AgentContext } from '../context/context.ts';
import type { Definition } from '../context/definitions.ts';
import type { Block } from './block.ts';
import type { ChannelDescriptor } from './descriptor.ts';
import { DEFAULT_SUBAGENT, INHERIT_NOTHING, type Thread } from './thread.ts';

/** Channels whose blocks arrive mixed, as files and their imports do, share one function that lists them all. */
const SOURCES = uniqueBy(Object.values(CHANNELS), (channel) => channel.ofAgent ?? channel);
const FILE_SOURCES = SOURCES.filter(({ isLive }) => !isLive);

function blocksOf(context: AgentContext, thread: Thread, sources: ChannelDescriptor[] = SOURCES): Block[] {
  const { definition } = thread;
  return sources
    .flatMap(
      ({ ofAgent, ofDefinition }) =>
        ofAgent?.(context) ?? (definition && ofDefinition?.(context, definition)) ?? [],
    )
    .filter((block) => CHANNELS[block.channel].reaches(thread, block));
}

const mainThread = ({ role }: AgentContext): Thread => ({ subagentType: undefined, definition: role });

/** What the main thread is given, in the order that it arrives, and what only looks as if it were. */
export const mainBlocks = memoizeWeakly((context: AgentContext) => blocksOf(context, mainThread(context)));

/** The same, less what a program would have to be asked for. */
export const mainBlocksFromFiles = (context: AgentContext): Block[] =>
  blocksOf(context, mainThread(context), FILE_SOURCES);

/** What an agent has for its subagents alone, other than their definitions. */
export const subagentOnlyBlocks = (context: AgentContext): Block[] =>
  SOURCES.flatMap(({ ofAgent }) => ofAgent?.(context) ?? []).filter(
    (block) => !CHANNELS[block.channel].reaches(mainThread(context), block),
  );

/** What a definition adds, whether it runs as a subagent or as the main thread. */
export const definitionBlocks = (context: AgentContext, definition: Definition): Block[] =>
  SOURCES.flatMap(({ ofDefinition }) => ofDefinition?.(context, definition) ?? []);

export function subagentTypes({ definitions }: AgentContext): string[] {
  return unique([DEFAULT_SUBAGENT, ...INHERIT_NOTHING, ...definitions.map(({ name }) => name)]);
}

export function assertSubagentExists(context: AgentContext, type: string): void {
  const types = subagentTypes(context);
  if (types.includes(type)) return;
  throw new MemfleetError(`${context.agent.name} has no subagent of the type "${type}"`, {
    code: 'unknown-name',
    nextStep: `Choose from ${listOf(types, 20)}.`,
  });
}

/** What a subagent of one type is given at each spawn. */
export function subagentBlocks(context: AgentContext, type = DEFAULT_SUBAGENT): Block[] {
  // With --bare there is no tool that starts one.
  if (context.agent.bare) return [];
  const definition = context.definitions.find(({ name }) => name === type);
  return blocksOf(context, { subagentType: type, definition });
}
