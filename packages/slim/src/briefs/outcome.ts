import { portablePath, sumOf } from '@memfleet/base/files';
import { bodyOf } from '@memfleet/instructions';
import { type Agent, autoMemoryBlocks, contextOf, type Fleet } from '@memfleet/model';
import { hookTextFor } from './hook.ts';
import { type Brief, definitionWith } from './write.ts';

/** What a brief does for one subagent. Sizes are chars of instructions in one spawn, for the agent that has most. */
export interface BriefOutcome {
  subagent: string;
  /** Its definition, from the root. */
  file: string;
  /** The agents that can start it. */
  agents: string[];
  /** It had no brief before this plan. */
  isNew: boolean;
  /** What it inherits today with no brief, all of which each spawn pays for in full. */
  before: number;
  /** The brief, and what the hook adds. */
  after: number;
  /** The hook's share of `after`. The brief itself is read from the cache while the type is in use. */
  paidInFull: number;
  /** The ids of the sections that it no longer gets. */
  spared: string[];
  sparedChars: number;
  /** The main thread's memory index, which a briefed subagent does not get either. */
  indexChars: number;
  /** The lines that this plan adds to the definition. */
  linesAdded: number;
}

const linesIn = (text: string) => text.split('\n').length - 1;

export function outcomeOf(before: Fleet, after: Fleet, brief: Brief): BriefOutcome {
  const { name, path, agents, definition, text } = brief.subagent;
  const inheritedBy = (agent: Agent) => contextOf(before, agent).inheritedChars;
  const agent = agents.reduce((a, b) => (inheritedBy(b) > inheritedBy(a) ? b : a));
  const paidInFull = hookTextFor(after, agent, name)?.length ?? 0;
  const spared = [...brief.cells].flatMap(([section, { gets }]) => (gets || !bodyOf(section) ? [] : section));
  return {
    subagent: name,
    file: portablePath(before.root, path),
    agents: agents.map((one) => one.name),
    isNew: !brief.subagent.isBriefed,
    before: inheritedBy(agent),
    after: brief.text.length + paidInFull,
    paidInFull,
    spared: spared.map(({ id }) => id),
    sparedChars: sumOf(spared, (section) => section.text.length),
    indexChars: autoMemoryBlocks(contextOf(before, agent))[0]?.loaded?.length ?? 0,
    linesAdded: linesIn(definitionWith(brief)) - (definition ? linesIn(text) : 0),
  };
}
