import { join } from 'node:path';
import { excerpt, memoize, truePath } from '@memfleet/base/files';
import {
  autoMemoryBlocks,
  type Block,
  contextOf,
  definitionBlocks,
  type Fleet,
  type FleetStore,
  firstSeenFinder,
  hookBlocks,
  mainBlocksFromFiles,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  dateOf,
  type Located,
  noteOf,
  pathInStore,
  type Standing,
  standingOf,
  UNSORTED_FOLDER,
  wordsOver,
} from '@memfleet/model/store';
import { orphansIn } from './tidy/orphans.ts';

/**
 * `cut`: past the cap. `folded`: in a file that the index links to. `linked`: only another memory leads to it.
 * `orphan`: nothing does. `unsorted`: a copy from a split. `off`: no agent is given this index.
 */
export type MemoryState = 'loads' | 'cut' | 'folded' | 'linked' | 'orphan' | 'unsorted' | 'off';

/** One memory, as plain data. */
export interface MemoryInfo {
  /** The name of its store. */
  store: string;
  /** Whose store that is. Empty for a shared one. */
  owners: string[];
  /** The file's path in the store, or `MEMORY.md#<hash>` for an entry that has no file. */
  id: string;
  title: string;
  /** The headings and lead-ins over its entry, outermost first. */
  under: string[];
  /** The memory's topic file. For a memory that is only an entry, the index that has the entry. */
  path: string;
  type: string | null;
  standing: Standing | null;
  /** When it was last written, if anything says so. */
  date: string | null;
  /** The memory has no date of its own, so `date` is when it was first seen. */
  mayBeOlder: boolean;
  loads: boolean;
  state: MemoryState;
}

/** The blocks in which agents are given its index. */
export function indexBlocks(fleet: Fleet, { dir, agents, via }: FleetStore): Block[] {
  const isIndex = (path: string) =>
    truePath(fleet.files, path) === truePath(fleet.files, join(dir, INDEX_NAME));
  // With no hook of memfleet's, as after an eject, an import or a plain hook may deliver the team's index.
  if (agents.length === 0)
    return fleet.agents
      .flatMap((agent) => mainBlocksFromFiles(contextOf(fleet, agent)))
      .filter(({ hook, path }) => (hook ? hook.run?.printed.some(isIndex) : isIndex(path)));
  return agents.flatMap((agent) => {
    const context = contextOf(fleet, agent);
    if (via === 'hook') return hookBlocks(context).filter(({ hook }) => hook?.run?.printed.some(isIndex));
    const ofSubagents = context.definitions.flatMap((definition) => definitionBlocks(context, definition));
    return [...autoMemoryBlocks(context), ...ofSubagents].filter(({ index, path }) => index && isIndex(path));
  });
}

/** The lines of its index that some agent is given. */
export function loadedLines(fleet: Fleet, store: FleetStore): Set<string> {
  const texts = new Set(indexBlocks(fleet, store).map(({ loaded = '' }) => loaded));
  return new Set([...texts].flatMap((text) => text.split('\n').map((line) => line.trim())).filter(Boolean));
}

export function describerFor(fleet: Fleet, fleetStore: FleetStore): (located: Located) => MemoryInfo {
  const { dir, name, owners } = fleetStore;
  const loaded = memoize<void, Set<string>>(() => loadedLines(fleet, fleetStore));
  const orphans = memoize<void, Set<string>>(() => new Set(orphansIn(fleet, fleetStore)));
  const firstSeen = firstSeenFinder(fleet, fleetStore);
  const arrives = (text: string) =>
    text.split('\n').every((line) => !line.trim() || line.includes('<!--') || loaded().has(line.trim()));

  const stateOf = ({ store, memory: { id, entries, isIndexed } }: Located): MemoryState => {
    if (store.dir !== dir) return 'unsorted';
    if (store.indexName !== INDEX_NAME) return 'folded';
    if (entries.length === 0) return !isIndexed && orphans().has(id) ? 'orphan' : 'linked';
    if (entries.some(({ text }) => arrives(text))) return 'loads';
    return loaded().size > 0 ? 'cut' : 'off';
  };

  return (located) => {
    const { store, memory } = located;
    const [note, written, state] = [noteOf(store, memory), dateOf(store, memory), stateOf(located)];
    const date = written ?? firstSeen(pathInStore(store.dir, store.indexName), memory.entries[0]?.text ?? '');
    return {
      store: name,
      owners,
      id: state === 'unsorted' ? `${UNSORTED_FOLDER}/${memory.id}` : memory.id,
      title: excerpt(memory.entries[0]?.passage.text || note?.description || note?.name || memory.id, 200),
      under: wordsOver(store, memory.entries),
      path: pathInStore(store.dir, memory.file ?? store.indexName),
      type: note?.type ?? null,
      standing: standingOf(store, memory) ?? null,
      date: date === undefined ? null : new Date(date).toISOString(),
      mayBeOlder: written === undefined,
      loads: state === 'loads',
      state,
    };
  };
}
