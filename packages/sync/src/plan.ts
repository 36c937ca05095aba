import { lineAt, listOf, plural, sumOf, unique, uniqueBy } from '@memfleet/base/files';
import { Draft, type Plan } from '@memfleet/history/plan';
import { showPath } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { conflictsIn, pathInStore } from '@memfleet/model/store';
import { writeArrivals } from './arrive.ts';
import { changesBetween, type MemoryChange, rearrangements, titleOf } from './changes.ts';
import { hasCredential } from './credentials/masked.ts';
import { askAbout, describeLoss } from './deletions.ts';
import { changedNames, EMPTY, isSameTree, type StoreTree } from './git/trees.ts';
import { recordGivenToRoot } from './given-to-root.ts';
import type { LocalStore } from './reconcile.ts';
import { recordOwners } from './record-arrivals.ts';
import { markOf, readState, syncDirOf } from './state.ts';
import { privateStoresOf } from './stores.ts';
import type { SyncWork } from './work.ts';

export interface SyncedMemory {
  store: string;
  change: MemoryChange['change'];
  /** Null for an entry that has no file. */
  file: string | null;
  title: string;
}

/** Its `changes` are the writes to this machine's stores. Only `applySync` can apply it. */
export interface SyncPlan extends Plan {
  remote: string | null;
  /** The fleet's id in the remote. */
  fleet: string | null;
  /** Why the remote could not be read. The plan then only records history. */
  failure: string | null;
  incoming: SyncedMemory[];
  /** What goes to the remote or, without one, into the history. */
  outgoing: SyncedMemory[];
  /** The files that have a credential. */
  heldBack: string[];
  /** The conflicts that are marked in the stores after this sync, new or old. */
  conflicts: { path: string; line: number }[];
  /** Some files can only be written by another sync, once this one has made room. */
  isPartial: boolean;
  /** There is nothing to write, record, push or remember. */
  isUpToDate: boolean;
}

/** @internal */
export async function planOf(work: SyncWork): Promise<SyncPlan> {
  const { fleet, repository, state, remote, tip, locals, final } = work;
  const draft = new Draft(fleet.files, fleet.root);
  const show = (local: LocalStore, name: string) => showPath(fleet, pathInStore(local.store.dir, name));
  const describe = async (store: string, before: StoreTree, after: StoreTree): Promise<SyncedMemory[]> => {
    await repository.blobs.load(
      changedNames(before, after).flatMap((name) => [before.get(name), after.get(name)]),
    );
    const changes = changesBetween(before, after, repository.blobs);
    return [
      ...changes
        .filter(({ isReworded }) => !isReworded)
        .map((one) => ({ store, change: one.change, file: one.file ?? null, title: titleOf(one) })),
      ...rearrangements(before, after, changes, repository.blobs).map((one) => ({ store, ...one })),
    ];
  };
  const unanswered = locals.flatMap(({ store, loss }) =>
    loss?.isOpen ? describeLoss(store.name, loss) : [],
  );
  if (remote && unanswered.length > 0) throw askAbout(unanswered);
  for (const loss of unanswered) draft.warn(`${loss}. That is not recorded until a sync reaches the remote.`);
  let isPartial = false;

  const there = await repository.storesAt(remote ? tip : state.head);
  const [incoming, outgoing]: [SyncedMemory[][], SyncedMemory[][]] = [[], []];
  for (const local of locals) {
    const { store, disk, wanted, left, loss, renamed } = local;
    outgoing.push(await describe(store.name, there.get(store.key) ?? EMPTY, final.get(store.key) ?? EMPTY));
    if (left.length > 0)
      draft.note(
        `Links, hidden files and names that not every system allows do not travel: ${listOf(left.map((name) => show(local, name)))}.`,
      );
    for (const [name, as] of renamed)
      draft.warn(
        `Two machines have used the name ${show(local, name)}, so one's file becomes ${show(local, as)}.`,
      );
    if (loss?.isWipe || (local.wasPutBack && !isSameTree(disk, wanted)))
      draft.warn(
        `${store.name}'s store or its index has been emptied or replaced, which is not taken for a deletion. ${remote ? 'Its memories come back.' : "`memfleet memory restore '*'` brings its memories back."}`,
      );
    if (store.heir && wanted.has(INDEX_NAME))
      draft.warn(
        `${store.heir} does not get what it saved here as ${store.name}. \`memfleet lint\` says how to hand that over.`,
      );
    if (!remote) continue;
    incoming.push(await describe(store.name, disk, wanted));
    const { skipped, later } = await writeArrivals(draft, local, work);
    work.skipped.set(store.dir, [...skipped, ...later]);
    isPartial ||= later.length > 0;
    if (later.length > 0)
      draft.note(
        `This makes room for ${listOf(later.map((name) => show(local, name)))}, which the next sync writes.`,
      );
    if (skipped.length > 0)
      draft.warn(
        `Something else is in the place of ${listOf(skipped.map((name) => show(local, name)))}, so that is not written.`,
      );
  }
  if (draft.finish().changes.length > 0) {
    recordOwners(draft, fleet, locals);
    const mark = markOf(syncDirOf(fleet), state.count + 1);
    draft.allow(syncDirOf(fleet));
    draft.write(mark, '', { private: true, isBookkeeping: true });
  }

  const root = locals.find(({ store }) => store.key === 'root');
  const hasNewOwners =
    (root && recordGivenToRoot(draft, fleet, root.store.dir, work.given)) || work.given.lines;
  if (hasNewOwners) draft.say('Record which memories have been given to the root agent.');

  const conflicts = locals.flatMap(({ store, disk, wanted }) =>
    [...(remote ? wanted : disk)].flatMap(([name, id]) => {
      const text = repository.blobs.text(id);
      const marks = uniqueBy(conflictsIn(text), (mark) => mark.id);
      return marks.map(({ offset }) => ({ path: pathInStore(store.dir, name), line: lineAt(text, offset) }));
    }),
  );
  const heldBack = locals.flatMap(({ store, disk, wanted, heldBack: names }) =>
    names
      // This sync may bring the version without the credential.
      .filter((name) => hasCredential(name, (remote ? wanted : disk).get(name), repository.blobs))
      .map((name) => pathInStore(store.dir, name)),
  );
  const [come, go] = [incoming.flat(), outgoing.flat()];
  const arriving = locals.flatMap(({ store }, at) => (incoming[at]?.length ? store.dir : []));
  const count = (some: SyncedMemory[]) => plural(some.length, 'change');
  if (come.length > 0)
    draft.say(`Take ${count(come)} from the remote.`, { gives: arriving, drops: arriving });
  if (go.length > 0)
    draft.say(
      remote ? `Push ${count(go)} to ${remote.url}.` : `Record ${count(go)} in the history on this machine.`,
    );
  if (remote && remote.url !== state.remote?.url)
    draft.say(`Remember ${remote.url} as this fleet's remote, on this machine.`);
  if (conflicts.length > 0)
    draft.warn(
      `${plural(conflicts.length, 'conflict is', 'conflicts are')} not settled, so agents are given two versions: ${listOf(
        conflicts.map(({ path, line }) => `${showPath(fleet, path)}:${line}`),
        20,
      )}. Keep the right one, and delete the other and each "(conflict …)" note.`,
    );
  if (heldBack.length > 0)
    draft.warn(
      `What has a credential in it is held back, also from the history: ${listOf(
        heldBack.map((path) => showPath(fleet, path)),
        20,
      )}.`,
    );
  if (repository.refused.size > 0)
    draft.warn(
      `The remote has what is no plain file of a store, and that is left there: ${listOf([...repository.refused])}.`,
    );
  const stores = privateStoresOf(fleet);
  const unsynced = stores
    .filter(({ key }) => !locals.some(({ store }) => store.key === key))
    .filter(({ key, dir }) => there.get(key)?.size || fleet.files.list(dir).length > 0);
  for (const name of unique(unsynced.flatMap(({ owners }) => owners)))
    draft.note(
      `All projects share the store of ${name}, which has \`memory: user\`, so it is not synced with this one. \`memfleet sync --user-store ${name}\` adds it.`,
    );
  const hasNewChoice =
    String(state.userStores ?? []) !== String(readState(syncDirOf(fleet)).userStores ?? []);
  if (hasNewChoice)
    draft.say(
      `From now on, sync the \`user\` store of ${listOf(state.userStores ?? []) || 'no subagent'} with this fleet.`,
    );
  const unknown = [...there].filter(
    ([key, tree]) =>
      tree.size > 0 && ![...stores, ...locals.map(({ store }) => store)].some((store) => store.key === key),
  );
  if (unknown.length > 0)
    draft.note(
      `No agent here has ${listOf(unknown.map(([key]) => key))}, which ${unknown.length > 1 ? 'stay' : 'stays'} in the history. If another machine has newer settings, pull them.`,
    );

  if ([...final.values()].every((tree) => tree.size === 0) && go.length + come.length + heldBack.length === 0)
    draft.note(
      'There is no private memory to sync yet. A store that is committed with the project travels with it.',
    );

  const plan = draft.finish();
  const isRemembered = !remote || (remote.url === state.remote?.url && remote.branch === state.remote.branch);
  const isUpToDate =
    plan.changes.length === 0 &&
    isRemembered &&
    !hasNewChoice &&
    !hasNewOwners &&
    sumOf(final, ([key, tree]) => Number(!isSameTree(tree, there.get(key) ?? EMPTY))) === 0;
  return {
    ...plan,
    remote: null,
    fleet: null,
    failure: work.error?.message ?? null,
    incoming: come,
    outgoing: go,
    heldBack,
    conflicts,
    isPartial,
    isUpToDate,
  };
}
