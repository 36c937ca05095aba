import { basename, dirname, join } from 'node:path';
import {
  type FileView,
  isInside,
  selfAndAncestors,
  sha256,
  truePath,
  unique,
  unlessUnreadable,
} from '@memfleet/base/files';
import { checkoutsOf } from '@memfleet/base/git';
import { mainRootOf } from '@memfleet/model';
import { STORE_GIVEN } from '@memfleet/model/store';
import { type Journal, type JournalEntry, listJournals, readJournal, sameBytes } from '../plan/index.ts';
import { movedTo } from '../undo/relocate.ts';
import { operationsOf } from './format-1.ts';
import { storeNamedIn } from './named-store.ts';

// Earlier versions of memfleet named a history after its project's path, and recorded nothing else. This file works out
// which of those histories belong to a checkout. The checkout's first change records the answer, so this runs only
// until then.

/** The hash tells two repos of one name apart. */
export const dirNamedAfter = (stateDir: string, root: string): string =>
  join(stateDir, `${basename(root)}-${sha256(root).slice(0, 8)}`);

/** The fleet's root at the time of a journal. Format 1 does not record it, but its directory is named after it. */
export function rootOf({ file }: JournalEntry, journal: Journal): string | undefined {
  if (journal.root) return journal.root;
  const dirs = unique(journal.changes.map(({ path }) => dirname(path))).flatMap(selfAndAncestors);
  return dirs.find((dir) => dirNamedAfter(dirname(dirname(file)), dir) === dirname(file));
}

const syncedAt = (disk: FileView, dir: string) => disk.stat(join(dir, 'sync', 'state.json'))?.mtimeMs ?? 0;

export const isUnused = (disk: FileView, dir: string): boolean =>
  listJournals(dir).length === 0 && !syncedAt(disk, dir);

/**
 * `whole` is the history that the checkout continues, including its sync remote. From `journalsOnly` it takes only the
 * changes to undo.
 */
export function adoptable(
  disk: FileView,
  dirs: string[],
  root: string,
): { whole: string | undefined; journalsOnly: string[] } {
  const judged = dirs.flatMap((dir) => {
    const part = isUnused(disk, dir) ? undefined : adoptablePartOf(disk, dir, root);
    return part ? { dir, part } : [];
  });
  const [whole] = judged
    .flatMap(({ dir, part }) => (part === 'whole' ? dir : []))
    .sort((a, b) => syncedAt(disk, b) - syncedAt(disk, a));
  return { whole, journalsOnly: judged.map(({ dir }) => dir).filter((dir) => dir !== whole) };
}

function adoptablePartOf(disk: FileView, dir: string, root: string): 'whole' | 'journals' | undefined {
  const isNamedAfter = (one: string) =>
    truePath(disk, dirNamedAfter(dirname(dir), one)) === truePath(disk, dir);
  const main = mainRootOf({ files: disk, root });
  if (!isNamedAfter(main) && checkoutsOf(disk, root).some(isNamedAfter)) return 'journals';

  const entries = listJournals(dir).reverse();
  const newest = readable(entries[0]);
  const born = disk.stat(main)?.birthtimeMs ?? 0;
  const isSameDirectory = born > 0 && newest?.rootBorn === born;
  const isFound = () => entries.some((entry) => entry.status !== 'undone' && isFoundIn(disk, root, entry));
  if (isNamedAfter(main)) {
    const usedAt = Math.max(syncedAt(disk, dir), newest ? Date.parse(newest.time) : 0);
    const isOtherDirectory = newest?.rootBorn && newest.root === main ? !isSameDirectory : born > usedAt;
    // Restoring a backup recreates every directory, including the history's.
    const wasRestored = (disk.stat(dir)?.birthtimeMs ?? 0) > usedAt;
    return !isOtherDirectory || wasRestored || isFound() ? 'whole' : undefined;
  }
  const formerRoot = newest?.root;
  const there = formerRoot === undefined ? undefined : disk.stat(formerRoot);
  if (there && truePath(disk, formerRoot as string) === truePath(disk, root)) return 'whole';
  // Directories that were made together can have the same birth time.
  if (isSameDirectory && there?.birthtimeMs !== born) return 'whole';
  // A clone of a deleted project has that project's edits too, but must not inherit its sync remote.
  return formerRoot && !there && isFound() ? 'journals' : undefined;
}

/**
 * Whether a journal's change is present in this checkout. Any repo can have the same generated files, so only stores
 * and edits to existing files count.
 */
function isFoundIn(disk: FileView, root: string, entry: JournalEntry): boolean {
  const journal = readable(entry);
  if (!journal?.root) return false;
  const here = movedTo(journal, journal.root, root);
  const namesSameStore = (file: string) => {
    const given = storeNamedIn(here.changes.find(({ path }) => path === file)?.after?.bytes);
    return given && given === storeNamedIn(disk.read(file));
  };
  const edits = here.changes.filter(({ path, before, after }) => before && after && isInside(root, path));
  return (
    here.operations?.some(({ kind, path }) => kind === STORE_GIVEN && namesSameStore(path)) ||
    (edits.length > 0 && edits.every(({ path, after }) => sameBytes(disk.read(path), after?.bytes)))
  );
}

/** A journal that cannot be read is most likely another fleet's, and no reason to stop this one's command. */
const readable = (entry: JournalEntry | undefined): Journal | undefined =>
  entry &&
  unlessUnreadable(() => {
    const journal = readJournal(entry);
    return { ...journal, root: rootOf(entry, journal), operations: operationsOf(journal) };
  });
