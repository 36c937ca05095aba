import { basename, dirname, join } from 'node:path';
import {
  groupBy,
  isFile,
  isInside,
  listOf,
  MemfleetError,
  plural,
  readExactText,
  readText,
  truePath,
  unique,
} from '@memfleet/base/files';
import { Draft } from '@memfleet/history/plan';
import { type Agent, contextOf, dirsWithClientFiles, type Fleet, showPath } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { copyMemories, moveMemories, readStore } from '@memfleet/model/store';
import { dirsInWorktrees, uncommittedIn } from './worktree-stores.ts';

/** The stores of a subagent with `memory: project` or `local`. The client keeps one in each launch dir. */
interface SubagentStores {
  name: string;
  /** The file that defines it. */
  definition: string;
  agents: Agent[];
  /** The store in the first agent's launch dir. It may not exist. */
  mainStore: string;
  /** The existing stores in agents' launch dirs. */
  used: string[];
  /** Those in other directories, where someone happened to start a session. */
  stray: string[];
  /** Those in other worktrees that have memories which `mainStore` lacks. They go when the worktree does. */
  inWorktrees: string[];
}

export function findSubagentStores(fleet: Fleet): SubagentStores[] {
  const { files } = fleet;
  const uses = fleet.agents.flatMap((agent) =>
    contextOf(fleet, agent).definitions.flatMap(({ name, path, memoryDir, plugin }) =>
      !plugin && memoryDir && dirname(dirname(memoryDir)) === join(agent.dir, '.claude')
        ? [{ agent, name, path, memoryDir }]
        : [],
    ),
  );
  const launchDirs = new Set(fleet.agents.map(({ dir }) => dir));
  const others = uses.length > 0 ? dirsWithClientFiles(fleet).filter((dir) => !launchDirs.has(dir)) : [];
  const existing = (dirs: string[]) =>
    unique(dirs.filter((dir) => isFile(files, join(dir, INDEX_NAME))).map((dir) => truePath(files, dir)));

  return [...groupBy(uses, ({ path }) => path).values()].map((own) => {
    const { name, path, memoryDir, agent } = own[0] as (typeof uses)[number];
    const below = memoryDir.slice(agent.dir.length);
    const hasOwnDefinition = (dir: string) => files.stat(join(dir, '.claude', 'agents', basename(path)));
    const used = existing(own.map((use) => use.memoryDir));
    const stray = existing(
      others.filter((dir) => isInside(agent.dir, dir) && !hasOwnDefinition(dir)).map((dir) => dir + below),
    );
    const mainStore = truePath(files, memoryDir);
    const inWorktrees = existing(
      dirsInWorktrees(fleet)
        .filter(({ here }) => isInside(agent.dir, here) && (here === agent.dir || !hasOwnDefinition(here)))
        .map(({ dir }) => dir + below),
    ).filter((dir) => !used.includes(dir) && wouldAddTo(fleet, mainStore, dir));
    return {
      name,
      definition: path,
      agents: own.map((use) => use.agent),
      mainStore,
      inWorktrees,
      used,
      stray: stray.filter((dir) => !used.includes(dir)),
    };
  });
}

function wouldAddTo(fleet: Fleet, mainStore: string, dir: string): boolean {
  const trial = new Draft(fleet.files, fleet.root);
  try {
    const store = readStore(fleet.files, dir);
    copyMemories(trial, store, uncommittedIn(fleet, store) ?? store.memories, mainStore);
  } catch (error) {
    // Report the store anyway: the real merge will show the error.
    if (error instanceof MemfleetError) return true;
    throw error;
  }
  return trial.finish().changes.length > 0;
}

/** Returns how many memories arrived. A store that another branch tracks is copied, and left unchanged. */
export function mergeStores(draft: Draft, fleet: Fleet, dirs: string[], target: string): number {
  let count = 0;
  for (const dir of dirs) {
    const store = readStore(draft.files, dir);
    const uncommitted = uncommittedIn(fleet, store);
    if (uncommitted) copyMemories(draft, store, uncommitted, target);
    else moveMemories(draft, store, store.memories, target);
    const index = join(dir, INDEX_NAME);
    // A title alone would go on counting as a store.
    if (!uncommitted && /^\W*# .*\s*$/.test(readText(draft.files, index) ?? '')) draft.remove(index);
    count += (uncommitted ?? store.memories).length;
  }
  return count;
}

/** `memory: user` is the one scope that does not depend on the launch dir. */
export function mergeIntoUserScope(draft: Draft, fleet: Fleet, name: string): void {
  const all = fleet.agents.flatMap((agent) =>
    contextOf(fleet, agent).definitions.filter(({ memoryDir }) => memoryDir),
  );
  if (!all.some((definition) => definition.name === name))
    throw new MemfleetError(`no subagent with a memory is named "${name}"`, {
      code: 'unknown-name',
      nextStep:
        all.length > 0
          ? `Choose from ${listOf(unique(all.map((one) => one.name)), 20)}.`
          : 'Leave out --merge-subagent.',
    });
  for (const { definition, agents, mainStore, used, stray, inWorktrees } of findSubagentStores(fleet).filter(
    (one) => one.name === name,
  )) {
    const target = truePath(
      fleet.files,
      join((agents[0] as Agent).configDir, 'agent-memory', basename(mainStore)),
    );
    const count = mergeStores(draft, fleet, [...used, ...stray, ...inWorktrees], target);
    const text = readExactText(draft.files, definition) ?? '';
    draft.write(
      definition,
      text.replace(/^(["']?memory["']?[ \t]*:[ \t]*["']?)(?:project|local)/m, '$1user'),
    );
    draft.say(
      `Move the ${plural(count, 'memory', 'memories')} of the subagent ${name} to ${showPath(fleet, target)}, and give it \`memory: user\`.`,
      { gives: [target] },
    );
    draft.warn(
      `Every project of yours that has a subagent named ${name} will share its memory. Git does not carry that store, so on another machine ${name} starts with none, unless you run \`memfleet sync --user-store ${name}\` on both.`,
    );
  }
}
