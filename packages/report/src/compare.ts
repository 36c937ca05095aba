import { groupBy } from '@memfleet/base/files';
import {
  type Agent,
  autoMemoryBlocks,
  type Block,
  CHANNELS,
  contextOf,
  DEFAULT_SUBAGENT,
  type Fleet,
  mainBlocksFromFiles,
  readIndex,
  subagentBlocks,
} from '@memfleet/model';
import { type Amount, amountOf, counterFor } from './totals.ts';

export interface Load {
  mainThread: Amount;
  /** What a general-purpose subagent is given. */
  eachSubagent: Amount;
  /** What each custom subagent is given, including its own prompt and memory. */
  subagents: { type: string; each: Amount }[];
  /** Lines of the index other than blanks and headings. */
  memories: { loaded: number; total: number; sharedBy: number };
}

export interface Comparison {
  name: string;
  before: Load;
  after: Load;
}

/** What each selected agent is given in two states of one fleet. */
export function compareFleets(before: Fleet, after: Fleet): Comparison[] {
  const [loadBefore, loadAfter] = [loadsIn(before, before), loadsIn(after, before)];
  return before.selected.map((agent) => ({
    name: agent.name,
    before: loadBefore(agent),
    after: loadAfter(agent),
  }));
}

/** Drops the blocks that come from git or a transcript, which cannot reflect files that a plan has yet to write. */
const fromFiles = (blocks: Block[]) => blocks.filter(({ channel }) => !CHANNELS[channel].isLive);

const entriesIn = (text = '') => text.match(/^[ \t]*[^\s#]/gm)?.length ?? 0;

function loadsIn(fleet: Fleet, fittedTo: Fleet): (agent: Agent) => Load {
  const storeOf = (agent: Agent) => fleet.files.realPath(contextOf(fleet, agent).memory.dir);
  const users = groupBy(
    fleet.agents.filter((agent) => !contextOf(fleet, agent).memory.offBecause),
    storeOf,
  );
  return (agent) => {
    const context = contextOf(fleet, agent);
    const index = readIndex(fleet, context.memory.dir);
    const blocks = mainBlocksFromFiles(context);
    const [memory] = autoMemoryBlocks(context);
    const isPrinted = blocks.some(
      ({ hook, loaded }) =>
        loaded && hook?.run?.generated?.omittedLines === 0 && hook.run.printed.includes(memory?.path ?? ''),
    );
    const loaded = isPrinted ? memory?.text : memory?.loaded;
    const spawnOf = (type: string) =>
      amountOf(fromFiles(subagentBlocks(context, type)), counterFor(context, type, fittedTo));
    return {
      mainThread: amountOf(blocks, counterFor(context, undefined, fittedTo)),
      eachSubagent: spawnOf(DEFAULT_SUBAGENT),
      subagents: context.definitions
        .filter((definition) => definition !== context.role)
        .map(({ name }) => ({ type: name, each: spawnOf(name) })),
      memories: {
        loaded: entriesIn(loaded),
        total: entriesIn(index?.text),
        sharedBy: users.get(storeOf(agent))?.length ?? 1,
      },
    };
  };
}
