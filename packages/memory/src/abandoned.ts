import { join } from 'node:path';
import { pathIn, truePath, unique, uniqueBy } from '@memfleet/base/files';
import { pastOf } from '@memfleet/base/git';
import {
  type Agent,
  contextOf,
  type Definition,
  type Fleet,
  labelOf,
  mainRootOf,
  storesOf,
  widened,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { isNote } from '@memfleet/model/store';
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
  /** The subagent that it was made for, if that has another store now: under a new name, or in another scope. */
  heir?: string;
}

export function abandonedStores(fleet: Fleet): AbandonedStore[] {
  const { agents } = fleet;
  const hasMemories = unusedTest(fleet);
  const folders = new StoreFolders(fleet, undefined);

  const waiting = findUnusedStores(widened(fleet)).map(({ store }) => store);
  const ofAgents = unique(agents.map(({ configDir }) => configDir))
    .flatMap(folders.unnamedIn)
    .filter(
      ({ store, project }) =>
        project.checkout === mainRootOf(fleet) && hasMemories(store) && !waiting.includes(store),
    )
    .map(({ store, place }): AbandonedStore => ({ dir: store, name: labelOf(store), kind: 'agent', place }));

  return uniqueBy([...ofAgents, ...abandonedSubagentStores(fleet)], ({ dir }) => dir);
}

/** Stores of subagents with `memory: user` are left out, since another project may have that subagent. */
export function abandonedSubagentStores(fleet: Fleet): AbandonedStore[] {
  const { files } = fleet;
  const hasMemories = unusedTest(fleet);
  // git takes the index along in a rename, and leaves the files that it does not track yet.
  const hasOnlyNotes = (dir: string) =>
    !files.stat(join(dir, INDEX_NAME)) &&
    files.list(dir).some(({ name }) => isNote(name)) &&
    !storesOf(fleet).some((store) => store.dir === dir);
  const ofAgent = (agent: Agent) => {
    const unused = ['agent-memory', 'agent-memory-local']
      .map((folder) => pathIn(agent.dir, '.claude', folder))
      .flatMap((folder) =>
        files.list(folder).map(({ name }) => ({ name, dir: truePath(files, join(folder, name)) })),
      )
      .filter(({ dir }) => hasMemories(dir) || hasOnlyNotes(dir));
    const renamedTo = subagentRenames(
      fleet,
      agent,
      unused.map(({ name }) => name),
    );
    return unused.flatMap(({ name, dir }): AbandonedStore | [] => {
      const own = contextOf(fleet, agent).definitions.find((one) => one.name === name);
      const successor = own ?? renamedTo(name);
      if (!successor?.memoryDir && !hasMemories(dir)) return [];
      return {
        dir,
        name,
        kind: 'subagent',
        definition: own?.path,
        heir: successor?.memoryDir && successor.name,
      };
    });
  };
  return uniqueBy(fleet.agents.flatMap(ofAgent), ({ dir }) => dir);
}

/** Finds the definition that git shows as renamed from one of these names. A pull does not rename a private store. */
export function subagentRenames(
  fleet: Fleet,
  agent: Agent,
  names: string[],
): (name: string) => Definition | undefined {
  const fileOf = (name: string) => join(agent.dir, '.claude', 'agents', `${name}.md`);
  const past = pastOf(
    fleet,
    names.map(fileOf).filter((file) => !fleet.files.stat(file)),
  );
  return (name) => {
    const path = past.departureOf(fileOf(name))?.to;
    return path ? contextOf(fleet, agent).definitions.find((one) => one.path === path) : undefined;
  };
}

function unusedTest(fleet: Fleet): (dir: string) => boolean {
  const inUse = new Set(storesOf(fleet).map(({ dir }) => dir));
  return (dir) => !inUse.has(dir) && Boolean(fleet.files.stat(join(dir, INDEX_NAME))?.size);
}
