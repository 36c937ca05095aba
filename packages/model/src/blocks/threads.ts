import { listOf, MemfleetError, memoizeWeakly, unique } from '@memfleet/files';
import type { AgentContext } from '../context/context.ts';
import { type ContextEvent, matcherAccepts } from '../hooks/declared.ts';
import { type Block, CHANNELS, type Channel } from './block.ts';
import { gitBlocks } from './git-block.ts';
import { hookBlock } from './hook-blocks.ts';
import { instructionBlocks } from './instruction-blocks.ts';
import { autoMemoryBlocks, definitionBlocks } from './memory-blocks.ts';

export const DEFAULT_SUBAGENT = 'general-purpose';
const INHERIT_NOTHING = ['Explore', 'Plan'];

const allHookBlocks = memoizeWeakly((context: AgentContext) =>
  context.hooks.map((hook) => hookBlock(context, hook)),
);

export const hookBlocks = (context: AgentContext, event?: ContextEvent): Block[] =>
  allHookBlocks(context).filter(({ hook }) => !event || hook?.event === event);

const blocksAround = (context: AgentContext, gitSnapshot: Block[]): Block[] => [
  ...(context.role ? definitionBlocks(context, context.role) : []),
  ...instructionBlocks(context),
  ...autoMemoryBlocks(context),
  ...gitSnapshot,
  ...hookBlocks(context, 'SessionStart'),
  ...hookBlocks(context, 'UserPromptSubmit'),
];

/** What the main thread is given, in the order that it arrives, and what only looks as if it were. */
export const mainBlocks = memoizeWeakly((context: AgentContext) => blocksAround(context, gitBlocks(context)));

export const mainBlocksWithoutGit = (context: AgentContext): Block[] => blocksAround(context, []);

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
  const inherits = (channel: Channel) =>
    definition ? !definition.omitClaudeMd || channel === 'git-snapshot' : !INHERIT_NOTHING.includes(type);
  return [
    ...(definition ? definitionBlocks(context, definition) : []),
    ...mainBlocks(context).filter(({ channel }) => inherits(channel) && CHANNELS[channel].inherited),
    ...hookBlocks(context, 'SubagentStart').filter(({ hook }) => matcherAccepts(hook?.matcher ?? '', type)),
  ];
}
