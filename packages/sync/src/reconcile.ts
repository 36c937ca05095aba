import { dirname } from 'node:path';
import { memoize } from '@memfleet/files';
import type { Fleet } from '@memfleet/model';
import { type JournalEntry, listJournals, readJournal } from '@memfleet/plan';
import { pathInStore, STORE_EDIT } from '@memfleet/store';
import { withoutCredentials } from './credentials/hold-back.ts';
import { keepingValues } from './credentials/keep-values.ts';
import type { Repository } from './git/repository.ts';
import { EMPTY, isSameTree, type Stores, type StoreTree, spelledAs } from './git/trees.ts';
import { type Conflict, mergeStore } from './merge.ts';
import { baseWithoutLosses, readDisk } from './snapshot.ts';
import type { SyncState } from './state.ts';
import { type SyncedStore, syncedStoresOf } from './stores.ts';

/** One store of this machine, at each stage of a sync. */
export interface LocalStore {
  store: SyncedStore;
  disk: StoreTree;
  /** The files on disk, without the credentials that must stay out of the history. */
  seen: StoreTree;
  /** What the disk is to become. */
  wanted: StoreTree;
  heldBack: string[];
  /** Files that are gone from the disk, and stay in the history while what replaces them is held back. */
  heldDeletions: string[];
  /** Files that do not travel. */
  left: string[];
  conflicts: Conflict[];
  /** It is empty or missing, and the history has memories for it. */
  wasLost: boolean;
}

export interface Reconciled {
  locals: LocalStore[];
  /** The history with this machine's changes. */
  recorded: Stores;
  /** The history with this machine's changes and the remote's. */
  final: Stores;
  /** The newest commit that this machine and the remote both have. */
  common: string | undefined;
}

export const journalMarkOf = ({ id, status }: JournalEntry): string => `${id}.${status}`;
export const journalsBeside = (repository: Repository): JournalEntry[] =>
  listJournals(dirname(dirname(repository.dir)));

/** Works out each store in three merges: the disk into the history, the remote into that, and the result onto the disk. */
export async function reconcile(
  fleet: Fleet,
  repository: Repository,
  state: SyncState,
  tip: string | undefined,
): Promise<Reconciled> {
  const { blobs } = repository;
  const common = await repository.mergeBase(state.head, tip);
  const head = await repository.storesAt(state.head);
  const remote = await repository.storesAt(tip, { isUntrusted: true });
  const shared = await repository.storesAt(common);
  const versionsEver = memoize((commit: string) => repository.versionsEver(commit));

  /**
   * A merge base for when none is on record: each of our files that is exactly a version from the other side's history.
   * We cannot have changed such a file.
   */
  async function baseByHistory(
    key: string,
    ours: StoreTree,
    theirs: StoreTree,
    commit: string | undefined,
  ): Promise<StoreTree> {
    if (!commit || ours.size === 0 || theirs.size === 0 || isSameTree(ours, theirs)) return EMPTY;
    const known = await versionsEver(commit);
    return new Map([...ours].filter(([name, id]) => known.has(`${key}/${name} ${id}`)));
  }
  const wasEmptiedOnPurpose = (dir: string) =>
    journalsBeside(repository)
      .filter((entry) => !state.journals.includes(journalMarkOf(entry)))
      .map(readJournal)
      .some(
        ({ command, operations = [] }) =>
          command !== 'sync' && operations.some(({ kind, path }) => kind === STORE_EDIT && path === dir),
      );

  const recorded = new Map(head);
  const conflicts = new Map<string, Conflict[]>();
  const merge = async (key: string, trees: Parameters<typeof mergeStore>[0]) => {
    const merged = await mergeStore(trees, blobs);
    conflicts.set(key, [...(conflicts.get(key) ?? []), ...merged.conflicts]);
    return merged.tree;
  };

  const locals: Omit<LocalStore, 'wanted' | 'conflicts'>[] = [];
  for (const store of syncedStoresOf(fleet)) {
    const { key, dir } = store;
    const known = state.bases[dir]?.key === key ? state.bases[dir] : undefined;
    const agreed = (await repository.storesAt(known?.commit)).get(key) ?? EMPTY;
    const { tree: found, left } = readDisk(fleet.files, dir, blobs);
    const disk = spelledAs(agreed, found, (name) => Boolean(fleet.files.stat(pathInStore(dir, name))));
    const { tree: clean, heldBack, heldDeletions } = await withoutCredentials(disk, agreed, blobs);
    const isUnseen = (name: string) =>
      known?.skipped?.includes(name) || left.some((other) => name === other || name.startsWith(`${other}/`));
    const seen = new Map([...[...agreed].filter(([name]) => isUnseen(name)), ...clean]);
    const cautious = baseWithoutLosses(seen, agreed, blobs);
    const wasLost = cautious !== agreed && !wasEmptiedOnPurpose(dir);
    const theirs = head.get(key) ?? EMPTY;
    const base = known ? (wasLost ? cautious : agreed) : await baseByHistory(key, seen, theirs, state.head);
    recorded.set(key, await merge(key, { base, ours: seen, theirs }));
    locals.push({ store, disk, seen, heldBack, heldDeletions, left, wasLost });
  }

  const final = new Map(recorded);
  // A store that the remote lacks was never emptied: an emptied one keeps its folder.
  for (const key of remote.keys()) {
    const [ours, theirs] = [recorded.get(key) ?? EMPTY, remote.get(key) as StoreTree];
    final.set(
      key,
      await merge(key, {
        base: shared.get(key) ?? (await baseByHistory(key, ours, theirs, tip)),
        ours,
        theirs,
      }),
    );
  }

  const finished: LocalStore[] = [];
  for (const local of locals) {
    const { key } = local.store;
    // A file that could not be written here must not count as deleted here.
    const base = new Map(
      [...local.seen].filter(([name]) => local.disk.has(name) || local.heldDeletions.includes(name)),
    );
    const trees = { base, ours: local.disk, theirs: final.get(key) ?? EMPTY };
    const wanted = await keepingValues(trees, blobs, (some) => merge(key, some));
    finished.push({ ...local, wanted, conflicts: conflicts.get(key) ?? [] });
  }
  return { locals: finished, recorded, final, common };
}
