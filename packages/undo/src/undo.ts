import { dirname } from 'node:path';
import { diskView, type FileView, isInside, listOf, MemfleetError, truePath } from '@memfleet/files';
import { checkoutsOf } from '@memfleet/git';
import {
  assertUnchanged,
  exclusively,
  type Journal,
  listJournals,
  type Progress,
  readJournal,
  reverse,
  sameBytes,
} from '@memfleet/plan';
import { STORE_GIVEN } from '@memfleet/store';
import { applyPlan } from './apply.ts';
import { withMovedRepoStores } from './carry-over.ts';
import { operationsOf } from './format-1.ts';
import { historyDir, journalsOf, rootOf } from './history-dirs.ts';
import { settleKeptStores } from './kept-stores.ts';
import { ownerUpdatesAfterUndo } from './owner-updates.ts';
import { movedTo, withNewLinksResolved } from './relocate.ts';
import { planReversal, type UndoPlan } from './reverse.ts';
import { storesInUseAt, type UndoOptions } from './stores-in-use.ts';

/** How to reverse the newest apply that still stands, or undefined if there is none. */
export function planUndo(root: string, stateDir: string, options: UndoOptions = {}): UndoPlan | undefined {
  const storesInUse = storesInUseAt(root, options);
  const entry = journalsOf(root, stateDir, storesInUse).findLast(({ status }) => status !== 'undone');
  if (!entry) return undefined;
  const disk = diskView();
  const written = readJournal(entry);
  const formerRoot = rootOf(entry, written) ?? root;
  const recorded = { ...written, operations: operationsOf(written) };
  const here = movedTo(recorded, formerRoot, root);

  // A change made in another checkout is undone there, unless it has been merged into this one.
  const isElsewhere =
    disk.stat(formerRoot) &&
    truePath(disk, formerRoot) !== truePath(disk, root) &&
    !isFoundIn(disk, root, here);
  const target = isElsewhere ? formerRoot : root;
  const journal = withNewLinksResolved(isElsewhere ? recorded : here, target, disk);
  const plan = withMovedRepoStores(
    settleKeptStores(planReversal(target, entry, journal, storesInUse), storesInUse),
  );

  const hasGivenStores = operationsOf(journal).some(({ kind }) => kind === STORE_GIVEN);
  const others = checkoutsOf(disk, root).filter(
    (dir) => hasGivenStores && dir !== target && isFoundIn(disk, dir, movedTo(journal, target, dir)),
  );
  if (others.length > 0)
    plan.notes.push({
      level: 'warning',
      message: `The settings in ${listOf(others)} still name the stores that this empties. Commit the undo and merge it there.`,
    });
  return { ...plan, root };
}

const isFoundIn = (disk: FileView, root: string, { changes }: Journal) =>
  changes.some(({ path, after }) => after && isInside(root, path) && sameBytes(disk.read(path), after.bytes));

export async function applyUndo(
  plan: UndoPlan,
  options: { stateDir: string; onProgress?: Progress },
): Promise<void> {
  await exclusively(historyDir(options.stateDir, plan.root), async () => {
    const newest = listJournals(dirname(plan.entry.file)).findLast(({ status }) => status !== 'undone');
    if (newest?.file !== plan.entry.file) {
      throw new MemfleetError('another memfleet run changed this fleet after the undo was planned', {
        code: 'changed-meanwhile',
        nextStep: 'Run `memfleet undo` again.',
      });
    }
    const disk = diskView();
    for (const change of plan.changes) assertUnchanged(change, disk);
    await reverse(plan, options.onProgress);
  });
  await applyPlan(ownerUpdatesAfterUndo(plan.root, plan.journal), { ...options, command: 'undo' });
}
