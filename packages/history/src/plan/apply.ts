import { diskView, listOf, MemfleetError } from '@memfleet/base/files';
import { execute, missingDirs, type Progress, prune } from './execute.ts';
import {
  isUnfinished,
  type Journal,
  type JournalEntry,
  listJournals,
  setStatus,
  startJournal,
} from './journal.ts';
import { exclusively } from './lock.ts';
import { DIR_EMPTIED, type Plan } from './plan.ts';
import { assertUnchanged } from './swap.ts';
import { type ReversalPlan, reverse } from './undo.ts';

export interface Journaling {
  /** Where this fleet's journals are kept. */
  dir: string;
  /** Names this apply in the history. */
  command: string;
  /** How to take back what was written, should the apply fail. */
  planReversal(entry: JournalEntry, journal: Journal): ReversalPlan;
  /** The last write of an apply. If it fails or is interrupted, the whole apply counts as failed or interrupted. */
  finish?(): void;
  onProgress?: Progress;
}

/** Writes a plan, all of it or none. Its journal reaches the disk first, so even a killed run can be undone. */
export async function applyJournaled(plan: Plan, journaling: Journaling): Promise<void> {
  const { root, summary, changes, operations = [], bookkeeping = [] } = plan;
  const { dir, command, finish, onProgress } = journaling;
  await exclusively(dir, async () => {
    assertAllFinished(dir);
    if (changes.length === 0) return execute(bookkeeping, dir).then(finish);
    const disk = diskView();
    for (const change of changes) assertUnchanged(change, disk);
    const journal: Journal = {
      root,
      command,
      time: new Date().toISOString(),
      summary,
      operations,
      newDirs: missingDirs(changes),
      changes,
    };
    const entry = startJournal(dir, journal);
    try {
      await execute(changes, dir, onProgress);
      finish?.();
      setStatus(entry, 'applied');
      for (const { kind, path } of operations) if (kind === DIR_EMPTIED) prune(path);
    } catch (error) {
      const outcome = await rollBack(entry, journal, journaling).catch(
        () => 'Some files were changed: run `memfleet undo` first.',
      );
      if (!(error instanceof MemfleetError)) throw error;
      const { code, file, nextStep } = error;
      throw new MemfleetError(error.message, { code, file, nextStep: `${outcome} ${nextStep}` });
    }
  });
}

async function rollBack(
  entry: JournalEntry,
  journal: Journal,
  { planReversal }: Journaling,
): Promise<string> {
  const reversal = planReversal(entry, journal);
  await reverse(reversal);
  const edited = reversal.editedSince.filter(({ outcome }) => outcome === 'kept').map(({ path }) => path);
  return `What had been written was rolled back.${edited.length > 0 ? ` Edits made meanwhile stay in ${listOf(edited)}.` : ''}`;
}

/** Throws if an earlier apply or undo was cut short, since only some of its files were changed. */
export function assertAllFinished(dir: string): void {
  const entry = listJournals(dir).find(isUnfinished);
  if (!entry) return;
  const job = entry.status === 'applying' ? 'change to' : 'undo of';
  throw new MemfleetError(`an earlier ${job} this fleet was interrupted, or is still running`, {
    code: 'interrupted',
    file: entry.file,
    nextStep: 'Run `memfleet undo` to put back the files as they were before it.',
  });
}
