import { dirname, join } from 'node:path';
import {
  diskView,
  type FileView,
  isInside,
  isSameDir,
  MemfleetError,
  plural,
  unique,
  unlessUnreadable,
} from '@memfleet/base/files';
import { dirsWithKey, type Environment, keyOfStore, loadFleet, mainRootOf, storeOf } from '@memfleet/model';
import { projectKey } from '@memfleet/model/claude-code';
import {
  copyMemories,
  type Memory,
  type Receipt,
  readRecord,
  readStore,
  receiptsFor,
  STORE_EDIT,
  type Store,
  updateRecord,
} from '@memfleet/model/store';
import { operationsOf } from '../log/format-1.ts';
import { storeNamedIn } from '../log/named-store.ts';
import { Draft, Overlay } from '../plan/index.ts';
import type { UndoPlan } from './reverse.ts';

/**
 * The client names its default store after the repo's path. If the repo has moved, no session would load what an undo
 * puts back in the old store, so that is copied to the new one. The old store stays, since a container's host may still
 * use it.
 */
export function withMovedRepoStores(plan: UndoPlan, formerRoot: string, environment: Environment): UndoPlan {
  const { configDir } = environment;
  const disk = diskView();
  const key = projectKey(mainRootOf({ files: disk, root: plan.root }));
  const stores = operationsOf(plan.journal).flatMap(({ kind, path }) => (kind === STORE_EDIT ? path : []));
  // A change to the settings alone may have taken agents off the default store, or named it.
  const setsStore = plan.journal.changes.some(
    ({ path, before, after }) =>
      path.endsWith('.json') && storeNamedIn(before?.bytes) !== storeNamedIn(after?.bytes),
  );
  const former = setsStore
    ? disk.realPath(join(configDir, 'projects', projectKey(formerRoot), 'memory'))
    : [];
  const moves = unique([stores, former].flat()).flatMap((from) => {
    const formerKey = keyOfStore(from);
    const to = disk.realPath(join(dirname(dirname(from)), key, 'memory'));
    const hasMoved = formerKey && !isSameDir(disk, from, to) && dirsWithKey(disk, formerKey).length === 0;
    return hasMoved ? { from, to } : [];
  });
  if (moves.length === 0) return plan;
  const draft = new Draft(disk, plan.root);
  draft.include(plan);
  for (const { from, to } of moves) {
    try {
      const store = readStore(new Overlay(disk, plan.changes), from);
      const earlier = readRecord(draft.files, to)?.sources.get(from)?.given;
      const memories = owedOf(plan, disk, store, to, environment);
      const { receipts } = copyMemories(draft, store, memories, to, { earlier });
      if (receipts.size === 0) continue;
      updateRecord(draft, to, (record) => {
        receiptsFor(record, from).given = receipts;
        record.adopted = unique([...record.adopted, from]);
      });
      for (const dir of stores) followCopy(draft, dir, { from, to, receipts });
      draft.note(
        `The repo has moved, so the ${plural(receipts.size, 'memory', 'memories')} in ${from} will be copied to ${to}.`,
      );
    } catch (error) {
      if (!(error instanceof MemfleetError)) throw error;
      draft.warn(
        `The repo has moved, and the memories in ${from} cannot be copied to ${to}: ${error.message}.`,
      );
    }
  }
  const { changes, bookkeeping = [], notes } = draft.finish();
  return { ...plan, changes: [...changes, ...bookkeeping], notes };
}

/**
 * The memories of the old store that the new one needs. A main-only root names the old store and goes on reading it
 * there. Then only what the undo takes from the other agents is copied.
 */
function owedOf(
  { root, changes }: UndoPlan,
  disk: FileView,
  old: Store,
  to: string,
  environment: Environment,
): Memory[] {
  const undone = unlessUnreadable(() => loadFleet({ dir: root, environment, files: old.files }));
  const usersOf = (dir: string) => undone?.agents.filter((agent) => storeOf(undone, agent) === dir) ?? [];
  if (!usersOf(old.dir).some(({ isRoot }) => isRoot)) return old.memories;
  const present = new Set(readStore(disk, old.dir).memories.map(({ id }) => id));
  const loseSettings = usersOf(to).every(({ dir }) => changes.some(({ path }) => isInside(dir, path)));
  return usersOf(to).length > 0 && loseSettings ? old.memories.filter(({ id }) => !present.has(id)) : [];
}

/** Receipts for memories from the old store hold for its copy too. */
function followCopy(
  draft: Draft,
  dir: string,
  { from, to, receipts }: { from: string; to: string; receipts: Map<string, Receipt> },
): void {
  const earlier = dir === to ? undefined : readRecord(draft.files, dir)?.sources.get(from);
  if (!earlier) return;
  updateRecord(draft, dir, (record) => {
    for (const kind of ['given', 'unsorted'] as const)
      for (const [id, receipt] of earlier[kind])
        receiptsFor(record, to)[kind].set(receipts.get(id)?.as ?? id, { ...receipt, as: receipt.as ?? id });
  });
}
