import { listOf, MemfleetError, memoizeWeakly, unique, uniqueBy } from '@memfleet/base/files';
import { CHANNELS } from '../channels/index.ts';
import { switchValue } from '../claude-code/index.ts';
import type { AgentContext } from '../context/context.ts';
import type { Definition } from '../context/definitions.ts';
import { deniedSubagents } from '../context/tools.ts';
import type { Block } from './block.ts';
import type { ChannelDescriptor } from './descriptor.ts';
import {
  DEFAULT_SUBAGENT,
  FORK,
  INHERIT_NOTHING,
  mainThread,
  subagentThread,
  type Thread,
} from './thread.ts';

/** Files and their imports arrive interleaved, so their channels share one `ofAgent`. It must be called only once. */
const SOURCES = uniqueBy(Object.values(CHANNELS), (channel) => channel.ofAgent ?? channel);
const FILE_SOURCES = SOURCES.filter(({ isLive }) => !isLive);
const SPAWN_SOURCES = SOURCES.filter(({ paid, inherited }) => paid === 'spawn' && inherited);

function blocksOf(context: AgentContext, thread: Thread, sources: ChannelDescriptor[] = SOURCES): Block[] {
  const { definition } = thread;
  return sources
    .flatMap(
      ({ ofAgent, ofThread, ofDefinition }) =>
        ofAgent?.(context) ??
        ofThread?.(context, thread) ??
        (definition && ofDefinition?.(context, definition)) ??
        [],
    )
    .filter((block) => CHANNELS[block.channel].reaches(thread, block))
    .map((block) => CHANNELS[block.channel].asGivenTo?.(thread, block) ?? block);
}

/** The main thread's blocks in the order of arrival, including those that are declared but do not load. */
export const mainBlocks = memoizeWeakly((context: AgentContext) => blocksOf(context, mainThread(context)));

/** Like `mainBlocks`, without the blocks that need git or a transcript. */
export const mainBlocksFromFiles = (context: AgentContext): Block[] =>
  blocksOf(context, mainThread(context), FILE_SOURCES);

/** Like `mainBlocksFromFiles`, for a subagent. It does not handle forks. */
export const subagentBlocksFromFiles = (context: AgentContext, type: string): Block[] =>
  blocksOf(context, subagentThread(context, type), FILE_SOURCES);

/** The blocks that reach only subagents, other than those of their definitions. */
export const subagentOnlyBlocks = (context: AgentContext): Block[] =>
  SOURCES.flatMap(({ ofAgent }) => ofAgent?.(context) ?? []).filter(
    (block) => !CHANNELS[block.channel].reaches(mainThread(context), block),
  );

/** What a definition adds when it runs as a subagent. */
export const definitionBlocks = (context: AgentContext, definition: Definition): Block[] =>
  blocksOf(
    context,
    subagentThread(context, definition.name),
    SOURCES.filter(({ ofDefinition }) => ofDefinition),
  );

export function subagentTypes({ definitions, settings }: AgentContext): string[] {
  const hasForks =
    switchValue(settings.variable('CLAUDE_CODE_FORK_SUBAGENT')) !== false &&
    !deniedSubagents(settings).includes(FORK);
  return unique([
    DEFAULT_SUBAGENT,
    ...INHERIT_NOTHING,
    ...definitions.map(({ name }) => name),
    ...(hasForks ? [FORK] : []),
  ]);
}

export function assertSubagentExists(context: AgentContext, type: string): void {
  const types = subagentTypes(context);
  if (types.includes(type)) return;
  throw new MemfleetError(`${context.agent.name} has no subagent of the type "${type}"`, {
    code: 'unknown-name',
    nextStep: `Choose from ${listOf(types, 20)}.`,
  });
}

/** What a subagent of one type has been given by its second request. */
export function subagentBlocks(context: AgentContext, type = DEFAULT_SUBAGENT): Block[] {
  // With --bare there is no tool that starts a subagent.
  if (context.agent.bare) return [];
  const thread = subagentThread(context, type);
  return type === FORK && !thread.definition
    ? [...mainBlocks(context), ...blocksOf(context, thread, SPAWN_SOURCES)]
    : blocksOf(context, thread);
}
