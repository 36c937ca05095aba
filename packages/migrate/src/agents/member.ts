import { isAbsolute, join } from 'node:path';
import { isInside, listOf, MemfleetError, unique, uniqueBy } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import {
  type Agent,
  contextOf,
  type Definition,
  type Fleet,
  isInOurFolder,
  otherProjectOn,
  ownDirOf,
  storeOf,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { addToLedger } from '@memfleet/model/store';
import { Sessions } from '@memfleet/model/transcripts';
import { findFormerStores } from '@memfleet/split';
import { faultInName } from '../agent-name.ts';

/** An agent or a subagent. An agent that starts with `--agent` is both. */
export interface Member {
  name: string;
  agent: Agent | undefined;
  /** Set only for a definition in the repo, since any other serves other projects too. */
  definition: Definition | undefined;
  /** The launch dir or the config dir that belongs to this agent alone. */
  ownDir: string | undefined;
}

const definitionsIn = (fleet: Fleet, agents: Agent[]) =>
  uniqueBy(
    agents.flatMap((agent) => contextOf(fleet, agent).definitions),
    ({ path }) => path,
  ).filter(({ plugin, path }) => !plugin && isInside(fleet.root, path));

const namesIn = (fleet: Fleet) =>
  unique([...fleet.agents, ...definitionsIn(fleet, fleet.agents)].map(({ name }) => name));

export function findMember(fleet: Fleet, name: string): Member | undefined {
  const agent = fleet.agents.find((one) => one.name === name);
  const definitions = definitionsIn(fleet, agent ? [agent] : fleet.agents).filter(
    (one) => one.name === (agent ? agent.role : name),
  );
  if (definitions.length > 1)
    throw new MemfleetError(`several subagents are named "${name}"`, {
      code: 'usage',
      file: definitions[1]?.path,
      nextStep: 'Give each a name of its own first.',
    });
  if (!agent) return definitions[0] && { name, agent, definition: definitions[0], ownDir: undefined };
  const own = ownDirOf(fleet, agent);
  const hasOwnDir = !agent.settingsFile && own !== fleet.root && isInside(fleet.root, own);
  return { name, agent, definition: definitions[0], ownDir: hasOwnDir ? own : undefined };
}

export function unknownMember(fleet: Fleet, name: string): MemfleetError {
  return new MemfleetError(`no agent or subagent of this repo is named "${name}"`, {
    code: 'unknown-name',
    nextStep: `Choose from ${listOf(namesIn(fleet), 20)}.`,
  });
}

export function memberNamed(fleet: Fleet, name: string): Member {
  const member = findMember(fleet, name);
  if (!member) throw unknownMember(fleet, name);
  return member;
}

export function assertFreeName(fleet: Fleet, name: string): void {
  const refuse = (cause: string) =>
    new MemfleetError(`cannot name an agent "${name}": ${cause}`, {
      code: 'usage',
      nextStep: 'Choose another name.',
    });
  const fault = faultInName(name);
  if (fault) throw refuse(fault);
  if (namesIn(fleet).some((other) => other.toLowerCase() === name.toLowerCase()))
    throw refuse('that name is taken');
}

/** The client finds a subagent's store by its name, so a subagent would get what an earlier one of that name has left. */
export function assertNoStoreHasName(fleet: Fleet, stores: string[], name: string): void {
  const taken = stores.find((dir) => fleet.files.stat(join(dir, INDEX_NAME))?.size);
  if (taken)
    throw new MemfleetError(`has the memories of another subagent named "${name}"`, {
      code: 'in-the-way',
      file: taken,
      nextStep: 'Choose another name, or move that store away.',
    });
}

/** After a move of the repo, only the agent's present directory shows which memories in the old store are its own. */
function assertNothingWaitsFor(fleet: Fleet, agent: Agent): void {
  const former = findFormerStores(fleet).find(
    ({ wasSplit, ranThere }) => !wasSplit && ranThere.includes(agent),
  );
  if (former)
    throw new MemfleetError(`may have memories of ${agent.name}, from before the repo was moved`, {
      code: 'unsafe-change',
      file: former.dir,
      nextStep:
        'First give this path to `memfleet split --from`. If they are not wanted, move the store away.',
    });
}

/** The agent's store, if no other agent reads it. Throws if the agent's memories are still mixed with others'. */
export function privateStoreOf(fleet: Fleet, { agent }: Member, hasHeir = false): string | undefined {
  if (!agent) return undefined;
  assertNothingWaitsFor(fleet, agent);
  const dir = storeOf(fleet, agent);
  if (!fleet.agents.some((other) => other !== agent && storeOf(fleet, other) === dir)) return dir;
  // A split works out owners from the agents' directories, which are about to change. So it has to come first.
  const wasMadeByMemfleet = isInOurFolder(fleet.files, agent, dir);
  const hasMemories = fleet.files.stat(join(dir, INDEX_NAME))?.size;
  const hasRun = () => new Sessions(fleet).all().some((one) => one.agent === agent);
  if (wasMadeByMemfleet || (hasMemories && (hasHeir || hasRun())))
    throw new MemfleetError(`${agent.name}'s memories are still mixed with those of other agents`, {
      code: 'unsafe-change',
      file: dir,
      nextStep: 'Run `memfleet split` first.',
    });
  return undefined;
}

/**
 * An agent on the common store, or on another project's, is known only by its name. Record the change, so that a
 * later agent of that name is not taken for it. A retirement, whose `to` is the archive, is recorded for any agent,
 * since git may bring it back.
 */
export function recordRenaming(draft: Draft, fleet: Fleet, { agent }: Member, to: string): void {
  const store = agent && storeOf(fleet, agent);
  if (
    store &&
    (isAbsolute(to) || !isInOurFolder(fleet.files, agent, store) || otherProjectOn(fleet, store, agent))
  )
    addToLedger(draft, fleet.environment.stateDir, { renamings: [{ store, from: agent.name, to }] });
}

/** Throws if other agents start in its directory or below it, since they would move with it. */
export function assertNoOtherAgentInside(fleet: Fleet, { agent, ownDir }: Member): void {
  const others = fleet.agents.filter((other) => other !== agent && ownDir && isInside(ownDir, other.dir));
  if (others.length > 0)
    throw new MemfleetError(
      `is also where ${listOf(others.map(({ name }) => name))} ${others.length > 1 ? 'start' : 'starts'}`,
      {
        code: 'unsafe-change',
        file: ownDir,
        nextStep: 'Move or remove the directory yourself. Each store follows its agent, or lint reports it.',
      },
    );
}

/** A subagent's stores: one for each launch dir in which its definition is found. */
export const subagentStoresOf = (fleet: Fleet, { definition }: Member): string[] =>
  unique(
    fleet.agents
      .flatMap((agent) => contextOf(fleet, agent).definitions)
      .flatMap(({ path, memoryDir }) => (path === definition?.path && memoryDir) || []),
  );
