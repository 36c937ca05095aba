import { MemfleetError } from '@memfleet/files';
import { isUnfinished, readJournal } from '@memfleet/plan';
import { journalsOf } from './history-dirs.ts';
import { storesInUseAt, type UndoOptions } from './stores-in-use.ts';

/** One apply, as `undo --list` shows it. */
export interface HistoryEntry {
  id: number;
  /** `interrupted`: the apply or its undo was cut short, or is still running. */
  status: 'applied' | 'undone' | 'interrupted';
  journal: string;
  command?: string;
  time?: string;
  summary?: string[];
  files?: number;
  /** Why the journal cannot be read, if it cannot. */
  problem?: string;
}

/** Newest first, which is the order in which undo takes them. */
export function readHistory(root: string, stateDir: string, options: UndoOptions = {}): HistoryEntry[] {
  let id = 0;
  return journalsOf(root, stateDir, storesInUseAt(root, options))
    .map((entry) => {
      const status = isUnfinished(entry) ? 'interrupted' : (entry.status as 'applied' | 'undone');
      // The numbers start again in each place where the repo has been.
      id = Math.max(id + 1, entry.id);
      const known = { id, status, journal: entry.file } as const;
      try {
        const { command, time, summary, changes } = readJournal(entry);
        return { ...known, command, time, summary, files: changes.length };
      } catch (error) {
        if (error instanceof MemfleetError) return { ...known, problem: error.message };
        throw error;
      }
    })
    .reverse();
}
