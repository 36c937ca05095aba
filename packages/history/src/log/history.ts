import { diskView, MemfleetError } from '@memfleet/base/files';
import { isUnfinished, type JournalEntry, listJournals, readJournal } from '../plan/index.ts';
import { historyDirsOf } from './history-dirs.ts';

/** The history's name for the guard's renewal of briefs. */
export const RENEWAL = 'renewal of briefs';

/** Syncs and renewals happen without the user asking, so `undo` prefers the user's own changes. */
export const isAutomatic = ({ command }: { command?: string }): boolean =>
  command === 'sync' || command === RENEWAL;

/** One apply, as `undo --list` shows it. */
export interface HistoryEntry {
  id: number;
  /** `interrupted`: the apply or its undo was cut short, or is still running. */
  status: 'applied' | 'undone' | 'interrupted';
  journal: string;
  /** It is what `undo` takes back if no number is given. */
  isNext: boolean;
  /** It is a sync, or the guard's renewal of briefs. */
  isAutomatic: boolean;
  command?: string;
  time?: string;
  summary?: string[];
  files?: number;
  /** Why the journal cannot be read, if it cannot. */
  problem?: string;
}

/** A journal with its number in the whole history. An adopted directory has numbers of its own. */
export interface Logged {
  id: number;
  entry: JournalEntry;
}

/** A fleet's journals, oldest first. */
export function logOf(root: string, stateDir: string): Logged[] {
  const disk = diskView();
  const timeOf = ([entry]: JournalEntry[]) => disk.stat(entry?.file ?? '')?.mtimeMs ?? 0;
  const log: Logged[] = [];
  // Each directory has its own order, and the times settle the order between them.
  for (let left = historyDirsOf(stateDir, root).map(listJournals); ; ) {
    left = left.filter((entries) => entries.length > 0);
    const entry = left.toSorted((a, b) => timeOf(a) - timeOf(b))[0]?.shift();
    if (!entry) return log;
    log.push({ id: Math.max((log.at(-1)?.id ?? 0) + 1, entry.id), entry });
  }
}

export const newestIdOf = (root: string, stateDir: string): number | undefined =>
  logOf(root, stateDir).at(-1)?.id;

/**
 * The change that `undo` takes by default: an interrupted change, else the user's newest that is not undone, else the
 * newest automatic change.
 */
export function nextToUndo(log: Logged[], read: (one: Logged) => { command?: string }): Logged | undefined {
  const standing = log.filter(({ entry }) => entry.status !== 'undone');
  return (
    standing.findLast(({ entry }) => isUnfinished(entry)) ??
    standing.findLast((one) => !isAutomatic(read(one))) ??
    standing.at(-1)
  );
}

/** Newest first. */
export function readHistory(root: string, stateDir: string): HistoryEntry[] {
  const log = logOf(root, stateDir);
  const described = new Map(log.map((one) => [one, describe(one.entry)]));
  const next = nextToUndo(log, (one) => described.get(one) ?? {});
  return [...described].reverse().map(([one, facts]) => ({
    id: one.id,
    status: isUnfinished(one.entry) ? 'interrupted' : (one.entry.status as 'applied' | 'undone'),
    journal: one.entry.file,
    isNext: one === next,
    isAutomatic: isAutomatic(facts),
    ...facts,
  }));
}

function describe(
  entry: JournalEntry,
): Pick<HistoryEntry, 'command' | 'time' | 'summary' | 'files' | 'problem'> {
  try {
    const { command, time, summary, changes } = readJournal(entry);
    return { command, time, summary, files: changes.length };
  } catch (error) {
    if (error instanceof MemfleetError) return { problem: error.message };
    throw error;
  }
}
