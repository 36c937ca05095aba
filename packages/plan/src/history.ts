import { MemfleetError } from '@memfleet/files';
import { historyDir, listJournals, readJournal } from './journal.ts';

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
export function readHistory(root: string, stateDir: string): HistoryEntry[] {
  return listJournals(historyDir(stateDir, root))
    .reverse()
    .map((entry) => {
      const status = entry.status === 'applied' || entry.status === 'undone' ? entry.status : 'interrupted';
      const known = { id: entry.id, status, journal: entry.file } as const;
      try {
        const { command, time, summary, changes } = readJournal(entry);
        return { ...known, command, time, summary, files: changes.length };
      } catch (error) {
        if (error instanceof MemfleetError) return { ...known, problem: error.message };
        throw error;
      }
    });
}
