import { join } from 'node:path';
import { diskView, parseStored, readText, toJsonText } from '@memfleet/base/files';
import { historyDir } from '@memfleet/history';
import { attempt, writeDurably } from '@memfleet/history/plan';
import type { Fleet } from '@memfleet/model';
import * as z from 'zod/mini';

/**
 * A store's merge base: the last commit that its directory matched. Any difference from that is a change made on this
 * machine.
 */
export interface Base {
  key: string;
  commit: string;
  /** Files of that commit that could not be written here. Their absence is not a deletion. */
  skipped?: string[];
  /** The store's stamp at that commit. */
  stamp?: string;
  /** An undo took memories out while no agent had the store. */
  wasUndone?: boolean;
}

/** A sync that planned to write to these stores. Until its mark file exists, their base is still the commit `before`. */
export interface Arrival {
  id: number;
  dirs: string[];
  before?: string;
}

/** What this machine remembers of one fleet's syncs. */
export interface SyncState {
  /** Counts the syncs, so that a plan is applied only to the state that it was made from. */
  count: number;
  remote?: { url: string; branch: string; mayBeProjects?: boolean };
  /** The config dir at the last sync. Any other has a different root store, whose memories must not be mixed in. */
  configDir?: string;
  /** The subagents with `memory: user` that the user has named. */
  userStores?: string[];
  head?: string;
  bases: Record<string, Base>;
  arrivals: Arrival[];
  /** The journals as they were at the last sync, each as its id and status. */
  journals: string[];
}

const [text, texts] = [z.string(), z.array(z.string())];
const commit = text.check(z.regex(/^[0-9a-f]{40}$/));
const FORMAT = {
  name: 'sync state',
  version: 2,
  whenDamaged: 'Delete it, and run `memfleet sync` with --remote. No memory is lost.',
  schema: z.object({
    version: z.literal([1, 2]),
    count: z.int(),
    remote: z.optional(z.object({ url: text, branch: text, mayBeProjects: z.optional(z.boolean()) })),
    configDir: z.optional(text),
    userStores: z.optional(texts),
    head: z.optional(commit),
    bases: z.record(
      text,
      z.object({
        key: text,
        commit,
        skipped: z.optional(texts),
        stamp: z.optional(text),
        wasUndone: z.optional(z.boolean()),
      }),
    ),
    arrivals: z.array(z.object({ id: z.int(), dirs: texts, before: z.optional(commit) })),
    journals: texts,
  }),
};

/** Beside the journals: outside the project, and open to the user alone. */
export const syncDirOf = ({ environment, root }: Pick<Fleet, 'environment' | 'root'>): string =>
  join(historyDir(environment.stateDir, root), 'sync');

/** A file that is written with a sync's incoming changes. If it is absent, those were undone or never written. */
export const markOf = (syncDir: string, id: number): string => join(syncDir, 'arrived', String(id));

export function readState(syncDir: string): SyncState {
  const disk = diskView();
  const file = join(syncDir, 'state.json');
  const stored = readText(disk, file);
  if (stored === undefined) return { count: 0, bases: {}, arrivals: [], journals: [] };
  const { version: _, ...state } = parseStored(FORMAT, file, stored);

  const absent = state.arrivals.filter(({ id }) => !disk.stat(markOf(syncDir, id)));
  for (const { dirs, before } of absent.toReversed())
    for (const dir of dirs) {
      const key = state.bases[dir]?.key;
      if (key && before) state.bases[dir] = { key, commit: before };
      else delete state.bases[dir];
    }
  return { ...state, arrivals: state.arrivals.filter((arrival) => !absent.includes(arrival)) };
}

export const writeState = (syncDir: string, state: SyncState): void =>
  writePrivate(join(syncDir, 'state.json'), { version: FORMAT.version, ...state });

export function writePrivate(file: string, data: object): void {
  attempt(file, () => writeDurably(file, { bytes: Buffer.from(toJsonText(data)), mode: 0o600 }));
}
