import { basename, join, sep } from 'node:path';
import { foldName, pathIn, truePath, unique } from '@memfleet/base/files';
import { projectDirOf } from '@memfleet/base/git';
import { type Agent, contextOf, dirsWithKey, type Fleet, keyOfStore, storeOf } from '@memfleet/model';
import { INDEX_NAME, projectKey } from '@memfleet/model/claude-code';
import { readRecord, readRecordUnlessDamaged } from '@memfleet/model/store';
import { inheritedStore } from './agent-stores.ts';
import { type SessionSign, signInSessions } from './renamed-repo.ts';

/** A default store that the client made while the repo was somewhere else, or was no git repo yet. */
export interface FormerStore {
  dir: string;
  /**
   * The agents' own stores were split from it, which proves that it was this fleet's. The next two fields are only
   * hints.
   */
  wasSplit: boolean;
  hasSameName: boolean;
  /** The agents whose directories also had sessions at that path. */
  ranThere: Agent[];
  sessions?: SessionSign;
  /** Set if the store's project key is that of this agent's launch dir. */
  agent?: Agent;
}

/** The default stores, of other paths, that the agents' own stores were split from. */
export function rootsFormerStores(fleet: Fleet): string[] {
  const splitFrom = fleet.agents.flatMap((agent) => {
    const record = agent.isRoot ? undefined : readRecord(fleet.files, storeOf(fleet, agent));
    return [...(record?.sources.keys() ?? [])].filter(
      (dir) => keyOfStore(dir) && !record?.adopted.includes(dir) && dir !== inheritedStore(fleet, agent),
    );
  });
  return unique(splitFrom);
}

/** The former stores that no agent uses, and that no split has adopted. */
export function findFormerStores(fleet: Fleet): FormerStore[] {
  const { files, agents, root, environment } = fleet;
  const projects = join(environment.configDir, 'projects');
  const keys = new Set(files.list(projects).map(({ name }) => name));
  const project = projectDirOf(files, root);
  const others = [...keys].filter(
    (key) => key !== projectKey(project) && files.stat(pathIn(projects, key, 'memory', INDEX_NAME))?.size,
  );
  if (others.length === 0) return [];

  const byKey = new Map(agents.map((agent) => [projectKey(agent.dir), agent]));
  const endings = agents
    .filter(({ dir }) => dir !== root)
    .map((agent) => ({ agent, ending: projectKey(agent.dir.slice(root.length)) }));
  const splitFrom = rootsFormerStores(fleet);
  const candidates = others.flatMap((key): FormerStore[] => {
    const dir = truePath(files, join(projects, key, 'memory'));
    const agent = byKey.get(key);
    const signs = {
      wasSplit: splitFrom.includes(dir),
      hasSameName: foldName(key).endsWith(foldName(projectKey(sep + basename(project)))),
      ranThere: endings.flatMap((one) => (keys.has(key + one.ending) ? one.agent : [])),
    };
    if (agent) return [{ dir, ...signs, agent }];
    const sessions = signs.wasSplit || signs.hasSameName ? undefined : signInSessions(fleet, key);
    // The search ignores case, so after a change of case it finds this repo.
    const isGone = () => dirsWithKey(files, key).every((one) => one === project);
    const hasSign = sessions || signs.wasSplit || signs.hasSameName || signs.ranThere.length > 0;
    return hasSign && isGone() ? [{ dir, ...signs, sessions }] : [];
  });
  if (candidates.length === 0) return [];

  const inUse = agents.map((agent) => storeOf(fleet, agent));
  // Every agent records an adoption, but after an undo the record may survive only in a renamed agent's store. So the
  // root's record decides.
  const rootAgent = agents.find((agent) => agent.isRoot && !contextOf(fleet, agent).memory.offBecause);
  // If the repo adopted a store while it was at another path, the record is in that path's default store.
  const heirs = [
    ...(rootAgent ? [storeOf(fleet, rootAgent)] : inUse),
    ...others.map((key) => truePath(files, join(projects, key, 'memory'))),
  ];
  const isAdopted = ({ dir, agent }: FormerStore) =>
    [...heirs, ...(agent ? [storeOf(fleet, agent)] : [])].some((heir) =>
      readRecordUnlessDamaged(files, heir)?.adopted.includes(dir),
    );
  return candidates.filter((store) => !inUse.includes(store.dir) && !isAdopted(store));
}
