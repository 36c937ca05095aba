import { basename, dirname, join } from 'node:path';
import {
  diskView,
  type FileView,
  isInside,
  MemfleetError,
  selfAndAncestors,
  sha256,
  truePath,
  unique,
} from '@memfleet/files';
import { checkoutsOf } from '@memfleet/git';
import { mainRootOf } from '@memfleet/model';
import { type Journal, type JournalEntry, listJournals, readJournal, sameBytes } from '@memfleet/plan';
import { STORE_EDIT } from '@memfleet/store';
import { operationsOf } from './format-1.ts';
import { movedTo } from './relocate.ts';

/** The hash tells two repos of one name apart. */
export const historyDirAt = (stateDir: string, root: string): string =>
  join(stateDir, `${basename(root)}-${sha256(root).slice(0, 8)}`);

/** Where one fleet's journals go, from any of its worktrees and however its path is spelled. */
export const historyDir = (stateDir: string, root: string): string =>
  historyDirAt(stateDir, mainRootOf({ files: diskView(), root }));

/**
 * The fleet's root at the time of a journal. Format 1 does not record it, but the journal's directory is named after
 * it.
 */
export function rootOf({ file }: JournalEntry, journal: Journal): string | undefined {
  const dirs = unique(journal.changes.map(({ path }) => dirname(path))).flatMap(selfAndAncestors);
  return journal.root ?? dirs.find((dir) => historyDirAt(dirname(dirname(file)), dir) === dirname(file));
}

/** A fleet's journals, oldest first. `storesInUse` helps to find those from before the repo was moved. */
export function journalsOf(root: string, stateDir: string, storesInUse: () => string[]): JournalEntry[] {
  const disk = diskView();
  const own = unique([
    historyDir(stateDir, root),
    ...checkoutsOf(disk, root).map((dir) => historyDirAt(stateDir, dir)),
  ]).map((dir) => truePath(disk, dir));
  const former = disk
    .list(stateDir)
    .map(({ name }) => join(stateDir, name))
    .filter((dir) => !own.includes(truePath(disk, dir)) && isOfThisRepo(disk, dir, root, storesInUse));
  const timeOf = ({ file }: JournalEntry) => disk.stat(file)?.mtimeMs ?? 0;
  const histories = [...unique(own).map((dir) => join(stateDir, basename(dir))), ...former].map(listJournals);

  // Each directory has its own order, and the times settle the order between them.
  const merged: JournalEntry[] = [];
  for (let left = histories; ; ) {
    left = left.filter((entries) => entries.length > 0);
    const [oldest] = left.toSorted((a, b) => timeOf(a[0] as JournalEntry) - timeOf(b[0] as JournalEntry));
    if (!oldest) return merged;
    merged.push(oldest.shift() as JournalEntry);
  }
}

/**
 * Whether a history directory is this repo's from before a move: its own root is gone, and what it changed is found
 * here.
 */
function isOfThisRepo(disk: FileView, dir: string, root: string, storesInUse: () => string[]): boolean {
  const standing: Journal[] = [];
  let formerRoot: string | undefined;
  try {
    for (const entry of listJournals(dir)
      .filter(({ status }) => status !== 'undone')
      .reverse()) {
      const journal = readJournal(entry);
      formerRoot ??= rootOf(entry, journal);
      if (formerRoot && disk.stat(formerRoot)) return truePath(disk, formerRoot) === truePath(disk, root);
      standing.push(journal);
    }
  } catch (error) {
    // It is most likely another fleet's, and no reason to stop this one's undo.
    if (error instanceof MemfleetError) return false;
    throw error;
  }

  const born = disk.stat(root)?.birthtimeMs;
  if (born && standing.some(({ rootBorn }) => rootBorn === born)) return true;
  const stores = standing.flatMap(operationsOf).filter(({ kind }) => kind === STORE_EDIT);
  if (stores.length > 0) return stores.some(({ path }) => storesInUse().includes(truePath(disk, path)));
  // Any repo can have the same generated files, but not the same edits to its own.
  const changes = formerRoot && standing[0] ? movedTo(standing[0], formerRoot, root).changes : [];
  const edits = changes.filter(({ path, before }) => before && isInside(root, path));
  return edits.length > 0 && edits.every(({ path, after }) => sameBytes(disk.read(path), after?.bytes));
}
