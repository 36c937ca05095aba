import { basename, join, parse, sep } from 'node:path';
import { INDEX_NAME, projectKey } from '@memfleet/client';
import { type FileView, MemfleetError, pathIn } from '@memfleet/files';
import { projectDirOf } from '@memfleet/git';
import { type Agent, contextOf, type Fleet } from '@memfleet/model';
import { readLedger } from './ledger.ts';
/** A default store that the client made while the repo was somewhere else, or was no git repo yet. */
export interface FormerStore {
  dir: string;
  /** The signs that it was this fleet's. */
  hasSameName: boolean;
  hasSameAgents: boolean;
  /** The agent whose own launch dir it is named after. */
  agent?: Agent;
}

/** Those that no agent uses, and that no split has adopted. */
export function findFormerStores(fleet: Fleet): FormerStore[] {
  const { files, agents, root, environment } = fleet;
  const projects = join(environment.configDir, 'projects');
  const keys = new Set(files.list(projects).map(({ name }) => name));
  const byKey = new Map(agents.map((agent) => [projectKey(agent.dir), agent]));
  const endings = agents
    .filter(({ dir }) => dir !== root)
    .map(({ dir }) => projectKey(dir.slice(root.length)));
  const project = projectDirOf(files, root);
  const ownKey = projectKey(project);

  const candidates = [...keys].flatMap((key): FormerStore[] => {
    if (key === ownKey || !files.stat(pathIn(projects, key, 'memory', INDEX_NAME))?.size) return [];
    const dir = files.realPath(join(projects, key, 'memory'));
    const agent = byKey.get(key);
    const hasSameName = key.endsWith(projectKey(sep + basename(project)));
    const hasSameAgents = endings.some((ending) => keys.has(key + ending));
    const isFormer =
      agent || ((hasSameName || hasSameAgents) && !isKeyOfDirBelow(files, parse(root).root, key));
    return isFormer ? [{ dir, hasSameName, hasSameAgents, agent }] : [];
  });
  if (candidates.length === 0) return [];
  const stores = agents.map((agent) => files.realPath(contextOf(fleet, agent).memory.dir));
  const known = new Set(stores.flatMap((store) => [store, ...Object.keys(readLedger(files, store))]));
  return candidates.filter(({ dir }) => !known.has(dir));
}

/** A key cannot be read backwards, so the directories that could lead to it are tried. */
function isKeyOfDirBelow(files: FileView, dir: string, key: string): boolean {
  try {
    return files.list(dir).some(({ name }) => {
      const path = join(dir, name);
      const own = projectKey(path);
      return own === key || (key.startsWith(`${own}-`) && isKeyOfDirBelow(files, path, key));
    });
  } catch (error) {
    // What cannot be listed may well hold it.
    if (error instanceof MemfleetError) return true;
    throw error;
  }
}
