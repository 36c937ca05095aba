import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  decode,
  diskView,
  encodingProblem,
  type FileView,
  fingerprint,
  isInside,
  MemfleetError,
} from '@memfleet/files';
import { tempPathFor } from './durable.ts';
import { assertUnchanged, attempt, execute, type Progress } from './execute.ts';
import {
  historyDir,
  type Journal,
  type JournalEntry,
  listJournals,
  readJournal,
  setStatus,
} from './journal.ts';
import { exclusively } from './lock.ts';
import { withoutApply } from './merge.ts';
import { type Change, type FileState, type Plan, sameBytes } from './plan.ts';
import { behindNewLinks, storesOfMissingAgents, withFreeNames } from './relocate.ts';

/** A file that was edited after the apply, and so does not simply get its old bytes back. */
export interface EditedSince {
  path: string;
  /** `merged`: the apply is taken out and the edits stay. `kept`: the file is left as it is now. */
  outcome: 'merged' | 'kept';
  /** Where the version from before the apply is put, if the file had one and is kept. */
  backup?: string;
  /** The name under which a moved memory comes back, because another file has taken its own. */
  restoredAs?: string;
}

export interface UndoPlan extends Plan {
  entry: JournalEntry;
  journal: Journal;
  editedSince: EditedSince[];
  /** Stores that stay as they are, because their agents' directories have moved or gone. */
  keptStores: string[];
}

/** How to reverse the newest apply that still stands, or undefined if there is none. */
export function planUndo(root: string, stateDir: string): UndoPlan | undefined {
  const entry = listJournals(historyDir(stateDir, root)).findLast(({ status }) => status !== 'undone');
  return entry && planReversal(root, entry, readJournal(entry));
}

export async function applyUndo(
  plan: UndoPlan,
  options: { stateDir: string; onProgress?: Progress },
): Promise<void> {
  const dir = historyDir(options.stateDir, plan.root);
  await exclusively(dir, async () => {
    const newest = listJournals(dir).findLast(({ status }) => status !== 'undone');
    if (newest?.file !== plan.entry.file) {
      throw new MemfleetError('another memfleet run changed this fleet after the undo was planned', {
        code: 'changed-meanwhile',
        nextStep: 'Run `memfleet undo` again.',
      });
    }
    plan.changes.forEach(assertUnchanged);
    await reverse(dir, plan, options.onProgress);
  });
}

/** Judges each file by what is in it now, so it serves for a finished apply and for one cut short anywhere. */
export function planReversal(root: string, entry: JournalEntry, written: Journal): UndoPlan {
  const disk = diskView();
  const journal = behindNewLinks(written, root, disk);
  // In an apply that was cut short, a file that was to go may simply not have gone yet.
  const { changes, renamed } =
    entry.status === 'applying'
      ? { changes: journal.changes, renamed: new Map() }
      : withFreeNames(journal.changes, disk);
  const plan: UndoPlan = {
    root,
    entry,
    journal,
    summary: journal.summary,
    notes: [],
    changes: [],
    editedSince: [...renamed].map(([path, restoredAs]) => ({ path, outcome: 'kept', restoredAs })),
    keptStores: storesOfMissingAgents(changes, disk),
  };
  for (const [index, change] of [...changes.entries()].reverse()) {
    const { path, before: original, after: applied } = change;
    const current = stateOf(disk, path);
    const restore = (after: FileState | undefined) =>
      plan.changes.push({ ...change, before: current, after });
    const hasMovedAway = applied && isInside(root, path) && !disk.stat(dirname(path));
    const isInPlace = disk.realPath(path) === path && (current || !disk.stat(path)) && !hasMovedAway;
    if (sameBytes(current?.bytes, original?.bytes) || plan.keptStores.some((dir) => isInside(dir, path)))
      continue;
    if (
      isInPlace &&
      (!current || sameBytes(current.bytes, applied?.bytes) || (!original && sameLines(current, applied)))
    ) {
      restore(original);
      continue;
    }

    const merged = isInPlace && current ? mergedBack(change, current) : undefined;
    if (merged) {
      if (!sameBytes(merged.bytes, current?.bytes)) restore(merged);
      plan.editedSince.push({ path, outcome: 'merged' });
    } else if (original) {
      const backup = join(entry.file, '..', `${entry.id}-originals`, `${index}-${basename(path)}`);
      if (!disk.stat(backup))
        plan.changes.push({ path: disk.realPath(backup), before: undefined, after: original, private: true });
      plan.editedSince.push({ path, outcome: 'kept', backup });
    } else {
      plan.editedSince.push({ path, outcome: 'kept' });
    }
  }
  return plan;
}

/** A file that the apply made and someone edited stays whole, but for these: others add to them as a matter of course. */
const SHARED_FILE = /^(?:settings\b.*\.json|MEMORY\.md)$/;

function mergedBack({ path, before, after }: Change, current: FileState): FileState | undefined {
  if (!after || (!before && !SHARED_FILE.test(basename(path)))) return undefined;
  const original = before?.bytes ?? new Uint8Array();
  const text = withoutApply(path, { original, applied: after.bytes, current: current.bytes });
  return text === undefined ? undefined : { bytes: Buffer.from(text), mode: current.mode };
}

/** git may have changed the line endings of a generated file, which is no edit of it. */
const sameLines = (one: FileState, other: FileState | undefined) =>
  other !== undefined &&
  !encodingProblem(one.bytes) &&
  fingerprint(decode(one.bytes)) === fingerprint(decode(other.bytes));

function stateOf(disk: FileView, path: string): FileState | undefined {
  const bytes = disk.read(path);
  return bytes && { bytes, mode: disk.stat(path)?.mode ?? 0o600 };
}

/** The caller holds the lock. */
export async function reverse(dir: string, plan: UndoPlan, onProgress?: Progress): Promise<void> {
  const entry = setStatus(dir, plan.entry, 'undoing');
  await execute(plan.changes, onProgress);
  for (const { path } of plan.journal.changes) {
    if (fs.existsSync(tempPathFor(path))) attempt(path, () => fs.unlinkSync(tempPathFor(path)));
  }
  for (const { path } of plan.journal.newDirs.toReversed()) {
    if (fs.existsSync(path) && fs.readdirSync(path).length === 0) attempt(path, () => fs.rmdirSync(path));
  }
  setStatus(dir, entry, 'undone');
}
