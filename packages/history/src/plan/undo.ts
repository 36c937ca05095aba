import fs from 'node:fs';
import { dirname } from 'node:path';
import { tempPathFor } from './durable.ts';
import { attempt, execute, type Progress } from './execute.ts';
import { type Journal, type JournalEntry, setStatus } from './journal.ts';
import { copiesIn } from './move-back.ts';
import type { Plan } from './plan.ts';

/** A file that was edited after the apply, and so does not simply get its old bytes back. */
export interface EditedSince {
  path: string;
  /** `merged`: the apply is taken out and the edits stay. `kept`: the file is left as it is now. */
  outcome: 'merged' | 'kept';
  /** Where the version from before the apply is put, if the file had one and is kept. */
  backup?: string;
  /** The name under which a removed file comes back, if another file has taken its old name. */
  restoredAs?: string;
}

export interface ReversalPlan extends Plan {
  entry: JournalEntry;
  journal: Journal;
  editedSince: EditedSince[];
}

/** The caller holds the lock. `along` are later journals that the plan reverses too. */
export async function reverse(
  plan: ReversalPlan,
  onProgress?: Progress,
  along: JournalEntry[] = [],
): Promise<void> {
  const entry = setStatus(plan.entry, 'undoing');
  await execute(plan.changes, dirname(entry.file), onProgress, copiesIn(plan.changes, plan.journal.changes));
  for (const { path } of plan.journal.changes) {
    if (fs.existsSync(tempPathFor(path))) attempt(path, () => fs.unlinkSync(tempPathFor(path)));
  }
  for (const { path } of plan.journal.newDirs.toReversed()) {
    if (fs.existsSync(path) && fs.readdirSync(path).length === 0) attempt(path, () => fs.rmdirSync(path));
  }
  for (const later of along.toReversed()) setStatus(later, 'undone');
  setStatus(entry, 'undone');
}
