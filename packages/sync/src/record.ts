import { hostname } from 'node:os';
import { isInside } from '@memfleet/base/files';
import { nodeCrypto } from '@memfleet/base/lazy';
import { agesFor } from './ages.ts';
import { isSameTree } from './git/trees.ts';
import { forgottenLine } from './past/history.ts';
import { journalMarkOf, journalsBeside, type Reconciled } from './reconcile.ts';
import { syncDirOf, writeState } from './state.ts';

import type { SyncWork } from './work.ts';

const MOST_ARRIVALS = 500;

/**
 * Commits this machine's changes and the merge with the remote, and saves each store's new base. Returns the newest
 * commit.
 */
export async function record(
  {
    fleet,
    repository,
    state,
    remote,
    tip,
    common,
    locals,
    recorded,
    final,
    skipped,
    given,
    forgotten,
    undone,
  }: SyncWork,
  { hasArrivals, stamps }: { hasArrivals: boolean; stamps?: Map<string, string> },
): Promise<string | undefined> {
  const machine = fleet.environment.variables.MEMFLEET_MACHINE || hostname();
  const commit = (
    ref: string,
    message: string,
    stores: Reconciled['final'],
    ...parents: (string | undefined)[]
  ) =>
    repository.commit({
      ref: `refs/${ref}`,
      message,
      machine,
      stores,
      parents: parents.filter((one) => one !== undefined),
    });
  const id = state.count + 1;

  const ages = agesFor(fleet, locals, await repository.storesAt(state.head), recorded);
  const forgottenLines = forgotten.flatMap((event) =>
    locals.flatMap(({ store }) => (store.dir === event.key ? forgottenLine(store.key, event) : [])),
  );
  const own = await repository.commit({
    ref: 'refs/heads/history',
    message: `Record memories\n${ages}${forgottenLines.join('')}${given.lines}`,
    mayBeEmpty: given.lines !== '',
    machine,
    stores: recorded,
    parents: state.head ? [state.head] : [],
  });
  const onDisk = await commit(
    `disk/${id}`,
    'The stores as they were found',
    new Map(locals.map(({ store, seen }) => [store.key, seen])),
    own,
  );
  const isBehind = own === state.head && common === state.head;
  const head =
    !tip || common === tip
      ? await commit('heads/history', 'Fold full indexes', final, own)
      : await commit('heads/history', 'Merge memories', final, tip, isBehind ? undefined : own);
  if (head) await repository.git(['update-ref', 'refs/heads/history', head]);

  const bases = locals.flatMap(({ store: { dir, key, isRetired }, wasPutBack }) => {
    const agreed = remote && !isRetired ? head : onDisk;
    const names = remote ? skipped.get(dir) : state.bases[dir]?.skipped;
    return agreed
      ? [
          [
            dir,
            {
              key,
              commit: agreed,
              skipped: names?.length ? names : undefined,
              stamp: stamps?.get(dir) ?? (wasPutBack ? undefined : state.bases[dir]?.stamp),
            },
          ],
        ]
      : [];
  });
  const dirs = locals.filter(({ disk, wanted }) => !isSameTree(disk, wanted)).map(({ store }) => store.dir);
  writeState(syncDirOf(fleet), {
    count: id,
    remote: remote ?? state.remote,
    configDir: fleet.environment.configDir,
    userStores: state.userStores,
    head,
    bases: Object.fromEntries([
      ...Object.entries(state.bases).map(([dir, base]) => [
        dir,
        undone.includes(dir) ? { ...base, wasUndone: true } : base,
      ]),
      ...bases,
    ]),
    arrivals: [...state.arrivals, ...(hasArrivals ? [{ id, dirs, before: onDisk }] : [])].slice(
      -MOST_ARRIVALS,
    ),
    journals: journalsBeside(repository).map(journalMarkOf),
  });
  return head;
}

/** A new stamp for each store that has memories, and whose merge base this sync moves on. */
export function stampsFor({ locals, remote, fleet }: SyncWork): Map<string, string> {
  const stamp = nodeCrypto().randomUUID();
  const changed = locals.filter(({ store, disk, wanted, isChanged }) => {
    const after = remote ? wanted : disk;
    // A store inside the repo gets no stamp, which would show in `git status`. The exception is a project at the home
    // directory, which contains every store.
    const isOutside = !isInside(fleet.root, store.dir) || isInside(fleet.root, fleet.environment.home);
    return after.size > 0 && isOutside && (isChanged || !isSameTree(disk, after));
  });
  return new Map(changed.map(({ store }) => [store.dir, stamp]));
}
