import { listOf, MemfleetError } from '@memfleet/files';
import { assertUnchanged, execute, missingDirs, type Progress } from './execute.ts';
import {
  historyDir,
  type Journal,
  type JournalEntry,
  listJournals,
  setStatus,
  startJournal,
} from './journal.ts';
import { exclusively } from './lock.ts';
import type { Plan } from './plan.ts';
import { planReversal, reverse } from './undo.ts';

export interface ApplyOptions {
  /** Where journals are kept. */
  stateDir: string;
  /** Names this apply in the history. */
  command: string;
  onProgress?: Progress;
}

/** Writes a plan, all of it or none. Its journal reaches the disk first, so even a killed run can be undone. */
export async function applyPlan(plan: Plan, { stateDir, command, onProgress }: ApplyOptions): Promise<void> {
  if (plan.changes.length === 0) return;
  const dir = historyDir(stateDir, plan.root);
  await exclusively(dir, async () => {
    assertNotInterrupted(stateDir, plan.root);
    plan.changes.forEach(assertUnchanged);
    const { summary, changes } = plan;
    const journal = {
      command,
      time: new Date().toISOString(),
      summary,
      newDirs: missingDirs(changes),
      changes,
    };
    const entry = startJournal(dir, journal);
    try {
      await execute(changes, onProgress);
      setStatus(dir, entry, 'applied');
    } catch (error) {
      const outcome = await rollBack(dir, plan.root, entry, journal).catch(
        () => 'Some files were changed: run `memfleet undo` first.',
      );
      if (!(error instanceof MemfleetError)) throw error;
      throw new MemfleetError(error.message, {
        code: error.code,
        file: error.file,
        nextStep: `${outcome} ${error.nextStep}`,
      });
    }
  });
}

async function rollBack(dir: string, root: string, entry: JournalEntry, journal: Journal): Promise<string> {
  const reversal = planReversal(root, entry, journal);
  await reverse(dir, reversal);
  const edited = reversal.editedSince.filter(({ outcome }) => outcome === 'kept').map(({ path }) => path);
  return `What had been written was rolled back.${edited.length > 0 ? ` Edits made meanwhile stay in ${listOf(edited)}.` : ''}`;
}

/** Stops if an earlier apply or undo was cut short, since its files are half one thing and half another. */
export function assertNotInterrupted(stateDir: string, root: string): void {
  const entry = listJournals(historyDir(stateDir, root)).find(({ status }) => status.endsWith('ing'));
  if (!entry) return;
  const job = entry.status === 'applying' ? 'change to' : 'undo of';
  throw new MemfleetError(`an earlier ${job} this fleet was interrupted, or is still running`, {
    code: 'interrupted',
    file: entry.file,
    nextStep: 'Run `memfleet undo` to put back the files as they were before it.',
  });
}
