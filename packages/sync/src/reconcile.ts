import { basename, dirname } from 'node:path';
import { isInside, memoize } from '@memfleet/base/files';
import { mergeStore, namesToMerge, type Sides, withCorrectionsMoved } from '@memfleet/history/merge';
import { DIR_EMPTIED, type JournalEntry, listJournals, readJournal } from '@memfleet/history/plan';
import type { Fleet } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { MEMORY_MOVED, pathInStore } from '@memfleet/model/store';
import { type AgeOf, agesIn } from './ages.ts';
import { withoutCredentials } from './credentials/hold-back.ts';
import { keepingValues } from './credentials/keep-values.ts';
import { type Commands, type Deletions, type Loss, lossIn } from './deletions.ts';
import { foldedToFit } from './fit.ts';
import type { Repository } from './git/repository.ts';
import { changedNames, EMPTY, isSameTree, type Stores, type StoreTree, spelledAs } from './git/trees.ts';
import { type GivenToRoot, givenToRoot } from './given-to-root.ts';
import { forgottenIn } from './past/forgotten.ts';
import type { HistoryEvent } from './past/history.ts';
import { readDisk } from './snapshot.ts';
import { isPutBack, wasStampRemoved } from './stamps.ts';
import type { SyncState } from './state.ts';
import { privateStoresOf, renamedStoresOf, type SyncedStore, syncedStoresOf } from './stores.ts';
import { isStranded, waitingStores } from './stranded.ts';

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
  /** The store is older than the last sync left it, as after a backup was restored. */
  wasPutBack: boolean;
  /** The store differs from its merge base or has done so, or has no stamp that ties it to a base. */
  isChanged: boolean;
  /** Files that do not travel. */
  left: string[];
  /** Files that a merge gave other names. */
  renamed: Map<string, string>;
  /** Deletions that look accidental. Unless they are a wipe, they are open until the user answers. */
  loss?: Loss & { isOpen: boolean };
}

export interface Reconciled {
  locals: LocalStore[];
  /** The history with this machine's changes. */
  recorded: Stores;
  /** The history with this machine's changes and the remote's. */
  final: Stores;
  /** The newest commit that this machine and the remote both have. */
  common: string | undefined;
  ageOf: AgeOf;
  given: GivenToRoot;
  /** What commands have forgotten since the last sync. */
  forgotten: HistoryEvent[];
  /**
   * Stores that no agent has now, and that an undo has changed. If such a store is used again, what it lacks does not
   * count as deleted.
   */
  undone: string[];
}

export const journalMarkOf = ({ id, status }: JournalEntry): string => `${id}.${status}`;
export const journalsBeside = (repository: Repository): JournalEntry[] =>
  listJournals(dirname(dirname(repository.dir)));

export const unseenJournals = (repository: Repository, { journals }: SyncState): JournalEntry[] =>
  journalsBeside(repository).filter((entry) => !journals.includes(journalMarkOf(entry)));

/** Works out each store in three merges: the disk into the history, the remote into that, and the result onto the disk. */
export async function reconcile(
  fleet: Fleet,
  repository: Repository,
  state: SyncState,
  tip: string | undefined,
  deletions?: Deletions,
): Promise<Reconciled> {
  const { blobs } = repository;
  const common = await repository.mergeBase(state.head, tip);
  const head = await repository.storesAt(state.head);
  const remote = await repository.storesAt(tip, { isUntrusted: true });
  const atCommon = await repository.storesAt(common);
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
  const readOnce = memoize(readJournal);
  const unseen = unseenJournals(repository, state);
  const commands: Commands = memoize<void, ReturnType<Commands>>(() =>
    unseen
      .map((entry) => ({ ...readOnce(entry), status: entry.status }))
      .map((journal, _, all) => ({ ...journal, isStranded: isStranded(fleet, journal, all) }))
      .filter(({ command }) => command !== 'sync'),
  );
  const forgotten = forgottenIn(unseen, blobs, readOnce);
  const waiting = memoize<void, StoreTree[]>(() =>
    waitingStores(fleet, commands()).map((dir) => readDisk(fleet.files, dir, blobs).tree),
  );

  const renames = memoize((_: string) => new Map<string, string>());
  const load = (trees: Sides<StoreTree>, names: string[]) =>
    Object.values(trees).flatMap((tree) => names.map((name) => tree.get(name)));
  const merge = async (key: string, trees: Sides<StoreTree>) => {
    await blobs.load(load(trees, namesToMerge(trees)));
    const { tree, renamed } = mergeStore(trees, blobs);
    for (const [name, as] of renamed) renames(key).set(name, as);
    return tree;
  };
  /** Merges all stores together, since a memory may have moved from one to another. */
  const mergeAll = async (onto: Stores, stores: Map<string, Sides<StoreTree>>) => {
    const all = [...stores.values()];
    const hasBoth = (['ours', 'theirs'] as const).every((side) =>
      all.some((trees) => !isSameTree(trees.base, trees[side])),
    );
    const namesIn = ({ base, ours, theirs }: Sides<StoreTree>) => [
      INDEX_NAME,
      ...changedNames(base, ours),
      ...changedNames(base, theirs),
    ];
    if (hasBoth) await blobs.load(all.flatMap((trees) => load(trees, namesIn(trees))));
    const merged = new Map(onto);
    for (const [key, trees] of hasBoth ? withCorrectionsMoved(stores, blobs) : stores)
      merged.set(key, await merge(key, trees));
    return merged;
  };

  const locals: Omit<LocalStore, 'wanted' | 'renamed'>[] = [];
  const onDisk = new Map<string, Sides<StoreTree>>();
  const unused = [...renamedStoresOf(fleet, state.bases), ...retiredStores(fleet, state, commands)];
  for (const store of [...syncedStoresOf(fleet, state), ...unused]) {
    const { key, dir } = store;
    const last = state.bases[dir]?.key === key ? state.bases[dir] : undefined;
    const lacksStamp = last !== undefined && !store.isRetired && isPutBack(fleet.files, dir, last, commands);
    // An eject removes the stamp, so a restored backup cannot be detected. Only what a command has removed then counts
    // as deleted.
    const wasEjected = lacksStamp && wasStampRemoved(fleet.files, dir, last, commands());
    const wasPutBack = lacksStamp && !wasEjected;
    const known = wasPutBack ? undefined : last;
    const agreed = (await repository.storesAt(known?.commit)).get(key) ?? EMPTY;
    const { tree: found, left } = readDisk(fleet.files, dir, blobs);
    const disk = spelledAs(
      agreed,
      found,
      (name) => fleet.files.stat(pathInStore(dir, name))?.kind === 'file',
    );
    const { tree: clean, heldBack, heldDeletions } = await withoutCredentials(disk, agreed, blobs);
    const isUnseen = (name: string) =>
      known?.skipped?.includes(name) || left.some((other) => name === other || name.startsWith(`${other}/`));
    let seen: StoreTree = new Map([...[...agreed].filter(([name]) => isUnseen(name)), ...clean]);
    const since = { agreed, seen, forgotten, wasUndone: known?.wasUndone, wasEjected };
    const suspect = deletions === 'send' ? undefined : await lossIn(dir, since, commands, waiting, blobs);
    // With no remote, a deletion reaches no other machine.
    const loss =
      suspect && (suspect.isWipe || deletions || state.remote)
        ? { ...suspect, isOpen: !suspect.isWipe && !deletions }
        : undefined;
    // Until the user answers, the history goes on as if those memories were still here.
    if (loss?.isOpen) seen = await merge(key, { base: loss.base, ours: seen, theirs: agreed });
    const theirs = head.get(key) ?? EMPTY;
    const knownBase = loss && !loss.isOpen ? loss.base : agreed;
    const base = known ? knownBase : await baseByHistory(key, seen, theirs, state.head);
    onDisk.set(key, { base, ours: seen, theirs });
    // A backup may be from between a command and another that reversed it.
    const wasEdited = () => commands().some(({ changes }) => changes.some(({ path }) => isInside(dir, path)));
    locals.push({
      store,
      disk,
      seen,
      heldBack,
      heldDeletions,
      left,
      loss,
      wasPutBack,
      isChanged: lacksStamp || !known?.stamp || !isSameTree(seen, agreed) || wasEdited(),
    });
  }
  const recorded = await mergeAll(head, onDisk);

  const withRemote = new Map<string, Sides<StoreTree>>();
  for (const key of new Set([...remote.keys(), ...recorded.keys()])) {
    // A store that the remote lacks was not emptied there, since an emptied store keeps its folder.
    const [ours, theirs] = [recorded.get(key) ?? EMPTY, remote.get(key)];
    const base = theirs ? (atCommon.get(key) ?? (await baseByHistory(key, ours, theirs, tip))) : EMPTY;
    withRemote.set(key, { base, ours, theirs: theirs ?? EMPTY });
  }
  const final = tip ? await mergeAll(recorded, withRemote) : new Map(recorded);

  const hasArrivals = locals.some(({ store, seen }) => !isSameTree(seen, final.get(store.key) ?? EMPTY));
  const ageOf = await agesIn(repository, hasArrivals ? [state.head, tip] : []);
  const finished: LocalStore[] = [];
  for (const local of locals) {
    const { key, isRetired } = local.store;
    let theirs = final.get(key) ?? EMPTY;
    const sides = [local.seen, remote.get(key) ?? EMPTY];
    if (tip && !isRetired)
      theirs = await foldedToFit(fleet, local, { merged: theirs, sides }, { blobs, ageOf });
    final.set(key, theirs);
    // A file that could not be written here must not count as deleted here.
    const base = new Map(
      [...local.seen].filter(([name]) => local.disk.has(name) || local.heldDeletions.includes(name)),
    );
    const trees = { base, ours: local.disk, theirs };
    const wanted = isRetired ? local.disk : await keepingValues(trees, blobs, (some) => merge(key, some));
    finished.push({ ...local, wanted, renamed: renames(key) });
  }
  const undone = Object.keys(state.bases).filter(
    (dir) =>
      !locals.some(({ store }) => store.dir === dir) &&
      commands().some(
        ({ status, isStranded, changes }) =>
          status === 'undone' && isStranded && changes.some(({ path }) => isInside(dir, path)),
      ),
  );
  const given = await givenToRoot(repository, [state.head, tip], commands);
  return { locals: finished, recorded, final, common, ageOf, given, forgotten, undone };
}

/**
 * The stores that a command has taken out of the fleet since the last sync. Each is recorded once more, so that a later
 * agent of that name does not get what it had.
 */
function retiredStores(fleet: Fleet, { bases }: SyncState, commands: Commands): SyncedStore[] {
  const inUse = new Set(privateStoresOf(fleet).flatMap(({ key, dir }) => [key, dir]));
  const wasRemoved = (dir: string) =>
    commands().some(({ status, operations = [] }) =>
      operations.some(({ kind, path, details }) =>
        status === 'undone'
          ? kind === MEMORY_MOVED && details?.to === dir
          : kind === DIR_EMPTIED && isInside(path, dir),
      ),
    );
  return Object.entries(bases)
    .filter(
      ([dir, { key }]) =>
        !inUse.has(key) &&
        !inUse.has(dir) &&
        !fleet.files.stat(pathInStore(dir, INDEX_NAME)) &&
        wasRemoved(dir),
    )
    .map(([dir, { key }]) => ({
      dir,
      key,
      name: basename(dir),
      kind: 'agent',
      owners: [],
      agents: [],
      via: undefined,
      isRetired: true,
    }));
}
