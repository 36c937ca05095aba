import { join } from 'node:path';
import { pathIn, truePath, unique, uniqueBy } from '@memfleet/base/files';
import { type Agent, contextOf, type Fleet, labelOf, mainRootOf, storesOf, widened } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { findUnusedStores, StoreFolders } from '@memfleet/split';

/** A store that has memories, but that no agent of the fleet uses any more. */
export interface AbandonedStore {
  dir: string;
  /** The name that its owner had when the store was made. */
  name: string;
  kind: 'agent' | 'subagent';
  /** The launch dir of its agent, from the root. */
  place?: string;
  /** The file of a subagent that is still defined, but with another `memory:` or none. */
  definition?: string;
}

export function abandonedStores(fleet: Fleet): AbandonedStore[] {
  const { files, agents } = fleet;
  const inUse = new Set(storesOf(fleet).map(({ dir }) => dir));
  const hasMemories = (dir: string) => !inUse.has(dir) && Boolean(files.stat(join(dir, INDEX_NAME))?.size);
  const folders = new StoreFolders(fleet, undefined);

  const waiting = findUnusedStores(widened(fleet)).map(({ store }) => store);
  const ofAgents = unique(agents.map(({ configDir }) => configDir))
    .flatMap(folders.unnamedIn)
    .filter(
      ({ store, project }) =>
        project.checkout === mainRootOf(fleet) && hasMemories(store) && !waiting.includes(store),
    )
    .map(({ store, place }): AbandonedStore => ({ dir: store, name: labelOf(store), kind: 'agent', place }));

  // Stores of subagents with `memory: user` are never reported, since another project may have that subagent.
  const ofSubagents = (agent: Agent) =>
    ['agent-memory', 'agent-memory-local']
      .map((folder) => pathIn(agent.dir, '.claude', folder))
      .flatMap((folder) =>
        files.list(folder).map(({ name }) => ({ name, dir: truePath(files, join(folder, name)) })),
      )
      .filter(({ dir }) => hasMemories(dir))
      .map(({ name, dir }): AbandonedStore => {
        const definition = contextOf(fleet, agent).definitions.find((one) => one.name === name)?.path;
        return { dir, name, kind: 'subagent', definition };
      });
  return uniqueBy([...ofAgents, ...agents.flatMap(ofSubagents)], ({ dir }) => dir);
}
