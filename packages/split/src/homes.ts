import { basename, isAbsolute, join, resolve } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { expandHome, groupBy, isFile, isInside, MemfleetError, sha256, unique } from '@memfleet/files';
import { projectDirOf } from '@memfleet/git';
import { type Agent, contextOf, defaultMemoryDir, type Fleet, ownSettingsFile } from '@memfleet/model';
import { readLedger } from './ledger.ts';

/** Where one agent's memory is, and where it will be. */
export interface Home {
  agent: Agent;
  dir: string;
  /** It shares a store today, and gets `dir` as its own. */
  isNew: boolean;
  /** Other stores that may hold its memories. */
  sources: string[];
  /** Until now it has had the shared store's memories, so it is owed copies of those that nobody owns. */
  knewSharedStore: boolean;
}

/** One for every agent that keeps memory, selected or not. */
export function homesOf(fleet: Fleet, memoryRoot: string | undefined): Home[] {
  const { files } = fleet;
  const agents = fleet.agents.filter((agent) => {
    const { memory } = contextOf(fleet, agent);
    return !memory.offBecause || memory.setting?.usable;
  });
  const currentDir = (agent: Agent) => files.realPath(contextOf(fleet, agent).memory.dir);
  const sharing = groupBy(agents, currentDir);
  const keepers = new Map([...sharing].map(([dir, group]) => [dir, keeperOf(fleet, group)]));
  const selected = new Set(fleet.selected);
  // A ledger is a file like any other, so what it names has to look like a store.
  const isStore = (dir: string) => isAbsolute(dir) && isFile(files, join(dir, INDEX_NAME));

  return agents.map((agent) => {
    const current = currentDir(agent);
    const isNew = selected.has(agent) && keepers.get(current) !== agent;
    const dir = isNew ? newStoreDir(fleet, agent, current, memoryRoot) : current;
    const known = isNew
      ? [current]
      : [inheritedStore(fleet, agent), ...Object.keys(readLedger(files, dir)).filter(isStore)];
    return {
      agent,
      dir,
      isNew,
      sources: unique(known).filter((source) => source !== dir),
      knewSharedStore: isNew || awaitsSplit(fleet, agent, dir),
    };
  });
}

/** On a teammate's machine the settings arrive before the split has run there. */
export const awaitsSplit = ({ files }: Fleet, agent: Agent, dir: string): boolean =>
  !isFile(files, join(dir, INDEX_NAME)) || isInside(files.realPath(join(agent.configDir, 'memfleet')), dir);

/** Who stays on a store: its only user, else the root agent, else the one whose own settings name it. */
function keeperOf(fleet: Fleet, group: Agent[]): Agent | undefined {
  if (group.length === 1) return group[0];
  const namesItItself = (agent: Agent) => {
    const file = contextOf(fleet, agent).memory.setting?.file;
    return (
      file?.path === ownSettingsFile(fleet, agent).path || (file?.scope === 'local' && !agent.settingsFile)
    );
  };
  const [only, ...others] = group.filter(
    (agent) => contextOf(fleet, agent).memory.setting?.usable && namesItItself(agent),
  );
  return group.find(({ isRoot }) => isRoot) ?? (others.length === 0 ? only : undefined);
}

/** The store that the agent would use if its own settings named none. */
export function inheritedStore(fleet: Fleet, agent: Agent): string {
  const user = contextOf(fleet, agent).settings.files.find(({ scope }) => scope === 'user');
  const named =
    user?.path === ownSettingsFile(fleet, agent).path ? undefined : user?.data.autoMemoryDirectory;
  const dir =
    named && /^(?:~\/|\/|[A-Za-z]:)/.test(named)
      ? resolve(expandHome(named, fleet.environment.home))
      : defaultMemoryDir(fleet.files, agent);
  return fleet.files.realPath(dir);
}

/** Links are resolved, because the client asks before every save to a store that it reaches through one. */
export function newStoreDir(
  fleet: Fleet,
  agent: Agent,
  current: string,
  memoryRoot: string | undefined,
): string {
  const project = projectDirOf(fleet.files, fleet.root);
  const parent =
    memoryRoot ?? join(agent.configDir, 'memfleet', `${basename(project)}-${sha256(project).slice(0, 8)}`);
  const dir = fleet.files.realPath(join(parent, agent.name));
  const refuse = (cause: string) =>
    new MemfleetError(`${agent.name}'s new memory store would be ${cause}`, {
      code: 'unsafe-change',
      file: dir,
      nextStep: 'Choose another place with --memory-root.',
    });
  if (isInside(fleet.root, dir) && !isInside(fleet.root, current))
    throw refuse('inside the repo, where it could be committed');
  if (isInside(current, dir) || isInside(dir, current)) throw refuse('part of the store that it shares now');
  return dir;
}
