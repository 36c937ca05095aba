import { basename, dirname, join } from 'node:path';
import {
  groupBy,
  isFile,
  isInside,
  MemfleetError,
  memoizeWeakly,
  pathIn,
  portablePath,
  truePath,
  unique,
} from '@memfleet/base/files';
import { INDEX_NAME, INDEX_REMINDER } from '../claude-code/index.ts';
import { type AgentContext, contextsOf } from '../context/context.ts';
import type { Agent, Fleet } from '../fleet/types.ts';
import type { FoldOptions } from '../store/index.ts';
import { lastReads, Sessions } from '../transcripts/index.ts';
import { holdsHome } from './identity.ts';
import { recallKeyOf, recallsIn } from './recalls.ts';

/** A memory store of any kind, and who is given it. */
export interface FleetStore {
  dir: string;
  /** Unique within the fleet. */
  name: string;
  /** `shared` is the store that `memory share` fills outside the repo, and `team` is its committed counterpart. */
  kind: 'agent' | 'subagent' | 'shared' | 'team';
  /** The agents or the subagent whose store it is. Empty for a shared or team store. */
  owners: string[];
  /** The agents in whose sessions it is used. */
  agents: Agent[];
  /** How its index arrives. Undefined if it does not. */
  via: 'client' | 'hook' | undefined;
}

export const teamStoreOf = ({ files, root }: Fleet): string =>
  truePath(files, join(root, '.claude', 'memory'));

/** The store of a subagent with `memory: user`, which all projects use. In a project that is the home, each may be one. */
export const isUserStore = (fleet: Fleet, { kind, dir }: Pick<FleetStore, 'kind' | 'dir'>): boolean =>
  kind === 'subagent' &&
  basename(dirname(dir)) === 'agent-memory' &&
  (!isInside(fleet.root, dir) || holdsHome(fleet));

const prints = ({ hooks }: AgentContext, dir: string) =>
  hooks.some(({ run }) => (run?.generated?.files ?? run?.printed)?.includes(pathIn(dir, INDEX_NAME)));

/** The agent is given its own store, through auto-memory or through a hook. */
export const usesItsStore = (context: AgentContext): boolean =>
  !context.memory.offBecause || prints(context, context.memory.dir);

/** The shared stores that an agent's hooks are set up for. */
export const sharedStoresOf = ({ fleet, hooks }: AgentContext): string[] =>
  unique(hooks.flatMap(({ run }) => run?.generated?.store ?? [])).map((dir) => truePath(fleet.files, dir));

type Use = Pick<FleetStore, 'dir' | 'kind' | 'via'> & { agent: Agent; owner?: string };

function usesIn(context: AgentContext): Use[] {
  const { fleet, agent, memory, definitions } = context;
  const isOn = !memory.offBecause;
  const own: Use = {
    agent,
    owner: agent.name,
    kind: 'agent',
    dir: truePath(fleet.files, memory.dir),
    via: isOn ? 'client' : usesItsStore(context) ? 'hook' : undefined,
  };
  const ofSubagents = definitions.flatMap(({ name, memoryDir }): Use[] =>
    memoryDir
      ? [
          {
            agent,
            owner: name,
            kind: 'subagent',
            dir: truePath(fleet.files, memoryDir),
            via: isOn ? 'client' : undefined,
          },
        ]
      : [],
  );
  const shared = sharedStoresOf(context).map(
    (dir): Use => ({ agent, dir, kind: dir === teamStoreOf(fleet) ? 'team' : 'shared', via: 'hook' }),
  );
  return [own, ...ofSubagents, ...shared];
}

/** The stores of these agents and of their subagents, and their shared stores. A store may not exist on disk yet. */
export const storesIn = memoizeWeakly((contexts: AgentContext[]): FleetStore[] => {
  const taken = new Set<string>();
  const stores = [...groupBy(contexts.flatMap(usesIn), ({ dir }) => dir)].map(([dir, uses]) => {
    const { kind, owner = kind, agent } = uses[0] as Use;
    const owners = unique(uses.flatMap((use) => use.owner ?? []));
    const agents = unique(uses.map((use) => use.agent));
    return {
      dir,
      kind,
      name: owner,
      owners,
      agents,
      via: uses.find(({ via }) => via)?.via,
      host: agent.name,
    };
  });
  // A subagent has a store in each launch dir, and may have an agent's name.
  for (const store of stores.toSorted(
    (a, b) => Number(a.kind === 'subagent') - Number(b.kind === 'subagent'),
  )) {
    if (taken.has(store.name)) store.name += `@${store.host}`;
    taken.add(store.name);
  }
  return stores.map(({ host: _, ...store }) => store);
});

/** Every store of the fleet. An index in `.claude/memory/` counts even while no hook delivers it. */
export const storesOf = memoizeWeakly((fleet: Fleet): FleetStore[] => {
  const stores = storesIn(contextsOf(fleet, fleet.agents));
  const dir = teamStoreOf(fleet);
  const isUnlisted = isFile(fleet.files, join(dir, INDEX_NAME)) && !stores.some((store) => store.dir === dir);
  return isUnlisted
    ? [...stores, { dir, name: 'team', kind: 'team', owners: [], agents: [], via: undefined }]
    : stores;
});

/**
 * How full an index must be to need tidying: the level at which the client asks for room, or lint's if that is lower.
 */
export const fullFrom = ({ config }: Fleet): number =>
  Math.min(INDEX_REMINDER.from, config.lint?.nearCap ?? 1);

const readsIn = memoizeWeakly((fleet: Fleet) => {
  const reads = [...lastReads(fleet.files, new Sessions(fleet).all())];
  // Grouped by file name, so that only paths with a memory's name have to be resolved on disk.
  return groupBy(reads, ([path]) => path.split(/[/\\]/).at(-1));
});

export const foldOptionsFor = (
  fleet: Fleet,
  { dir, kind }: Pick<FleetStore, 'dir' | 'kind'>,
): FoldOptions => ({
  from: fullFrom(fleet),
  loadsRaw: kind === 'subagent',
  lastUse: ({ file, entries }) =>
    [
      recallsIn(fleet).get(recallKeyOf(dir, file ?? entries[0]?.text ?? '')) ?? [],
      (readsIn(fleet).get(file?.split('/').at(-1)) ?? [])
        .filter(([path]) => portablePath(dir, truePath(fleet.files, path)) === file)
        .map(([, time]) => time),
    ]
      .flat()
      .sort((a, b) => b - a)[0],
});

/** A setting can name any directory, and every Markdown file in a store is taken for a memory. */
export function assertOnlyMemories({ root, environment }: Fleet, dir: string): true {
  if (!isInside(dir, root) && !isInside(dir, environment.home)) return true;
  throw new MemfleetError('is named as a memory store, but holds your repo or your home', {
    code: 'usage',
    file: dir,
    nextStep: 'Give autoMemoryDirectory a directory that has only memories.',
  });
}
