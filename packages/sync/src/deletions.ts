import { decode, excerpt, listOf, MemfleetError, plural, unique } from '@memfleet/base/files';
import { bodyStart } from '@memfleet/base/markdown';
import {
  entriesIn,
  fileOfLine,
  holdsEntries,
  linesOf,
  listOfEntries,
  withoutMarks,
} from '@memfleet/history/merge';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { noteFrom, UNSORTED_FOLDER } from '@memfleet/model/store';
import { changesBetween, idOf, type MemoryChange, titleOf, treesInJournal, wordingOf } from './changes.ts';
import type { Blobs } from './git/blobs.ts';
import { changedNames, EMPTY, type StoreTree } from './git/trees.ts';
import type { HistoryEvent } from './past/history.ts';
import type { Command } from './stranded.ts';

/** What to do with many deletions that no command made. */
export type Deletions = 'send' | 'restore';

/** Fewer deletions than this are an agent's ordinary upkeep, unless they are most of a store. */
const MANY = 10;
const FEWEST_OF_MOST = 5;
/** If a store had fewer memories than this, an agent may have replaced them all on purpose. */
const FEWEST_OF_ALL = 3;

export interface Loss {
  memories: MemoryChange[];
  /** How many the store had. */
  total: number;
  /** The store or its index was emptied or replaced, which nobody does to delete memories. */
  isWipe: boolean;
  /** A command moved them because of settings that the project no longer has. */
  isStranded: boolean;
  /** The merge base without them, so that a merge restores them and sees no deletion. */
  base: StoreTree;
}

export type Commands = () => (Command & { isStranded: boolean })[];

const deletedBetween = (before: StoreTree, after: StoreTree, blobs: Blobs) =>
  changesBetween(before, after, blobs).filter(({ change, isReworded }) => change === 'went' && !isReworded);

const UNSORTED = `${UNSORTED_FOLDER}/`;

/** The unsorted copies that went, which `changesBetween` leaves out. */
function copiesDeletedBetween(before: StoreTree, after: StoreTree, blobs: Blobs): MemoryChange[] {
  const folderOf = (tree: StoreTree) =>
    new Map(
      [...tree].flatMap(([name, id]) =>
        name.startsWith(UNSORTED) ? [[name.slice(UNSORTED.length), id]] : [],
      ),
    );
  return deletedBetween(folderOf(before), folderOf(after), blobs).map((copy) => ({
    ...copy,
    file: copy.file && UNSORTED + copy.file,
  }));
}

/**
 * The memories that went, and whose text is now in a topic file that the index links to. Claude moves lines out of a long index, and
 * joins or renames topic files.
 */
function refiledAmong(changes: MemoryChange[], seen: StoreTree, blobs: Blobs): MemoryChange[] {
  const linesIn = (text = '') =>
    linesOf(text.slice(bodyStart(text))).flatMap((line) => wordingOf(withoutMarks(line).trim()) || []);
  const linked = new Set(linesOf(blobs.text(seen.get(INDEX_NAME))).map((line) => fileOfLine(line, '')));
  const written = new Set(
    changes.flatMap(({ change, file, bytes }) =>
      bytes && change !== 'went' && linked.has(file) ? linesIn(decode(bytes)) : [],
    ),
  );
  return changes.filter(({ change, file, bytes, entry }) => {
    const lines = change === 'went' ? linesIn(file ? bytes && decode(bytes) : entry?.text) : [];
    return lines.length > 0 && lines.every((line) => written.has(line));
  });
}

interface SinceLastSync {
  agreed: StoreTree;
  seen: StoreTree;
  forgotten: HistoryEvent[];
  wasUndone?: boolean;
  wasEjected: boolean;
}

/** @internal The deletions since `agreed` that no command made, if they look like an accident. */
export async function lossIn(
  dir: string,
  { agreed, seen, forgotten, wasUndone, wasEjected }: SinceLastSync,
  commands: Commands,
  waiting: () => StoreTree[],
  blobs: Blobs,
): Promise<Loss | undefined> {
  await blobs.load(changedNames(agreed, seen).flatMap((name) => [agreed.get(name), seen.get(name)]));
  await blobs.load([seen.get(INDEX_NAME)]);
  const edits = changesBetween(agreed, seen, blobs);
  const changes = edits.filter(({ change }) => change !== 'came');
  const isIndexBlank = entriesIn(blobs.text(seen.get(INDEX_NAME))).length === 0;
  const copies = copiesDeletedBetween(agreed, seen, blobs);
  if (changes.length + copies.length === 0) return undefined;

  const [stranded, standing] = [true, false].map((wanted) =>
    removedBy(
      commands().filter(({ isStranded }) => isStranded === wanted),
      dir,
      blobs,
    ),
  ) as [Removed, Removed];
  // A memory that waits in a store which no agent has was not deleted, unless the user has forgotten it here.
  const meant = new Set(forgotten.filter(({ key }) => key === dir).map(idOf));
  const titles = new Set(waiting().flatMap((tree) => deletedBetween(tree, EMPTY, blobs).map(titleOf)));
  // It may have been corrected there.
  for (const { former } of waiting().flatMap((tree) => changesBetween(agreed, tree, blobs)))
    if (former) titles.add(titleOf({ file: undefined, entry: former }));
  for (const memory of changes)
    if (memory.change === 'went' && titles.has(titleOf(memory)) && !meant.has(idOf(memory)))
      stranded.ids.add(idOf(memory));
  const { ids, names } = standing;
  const isInDoubt = wasUndone || stranded.ids.size > 0;
  for (const memory of isInDoubt ? [] : refiledAmong(edits, seen, blobs)) {
    ids.add(idOf(memory));
    if (memory.file) names.add(memory.file);
  }
  const originsOf = ({ file = '' }: MemoryChange) =>
    unique([agreed, seen].map((tree) => noteFrom(blobs.text(tree.get(file))).originSessionId));
  // A memory that a stranded command or an undo took out is lost even if a similar memory, or another of its name, is
  // there now. A file that the same session began is no other memory.
  const isLost = (memory: MemoryChange) => {
    const [origin, ...others] = originsOf(memory);
    if (origin && others.length === 0 && memory.change === 'changed') return false;
    if (stranded.ids.has(idOf(memory)) || (isInDoubt && others.length > 0)) return true;
    const isGone = memory.change === 'went' && (!memory.isReworded || isInDoubt);
    return isGone && !ids.has(idOf(memory));
  };
  // On another machine, such a copy may be the only one.
  const strandedCopies = copies.filter((copy) => stranded.copies.has(idOf(copy)));
  const memories = [...changes.filter(isLost), ...strandedCopies];
  await blobs.load([...agreed.values()]);
  const all = deletedBetween(agreed, EMPTY, blobs);
  const hasLostAll = (some: MemoryChange[]) => some.length >= FEWEST_OF_ALL && some.length === all.length;
  const notes = all.filter(({ bytes }) => bytes);
  const hasLostNotes =
    notes.length >= FEWEST_OF_ALL && notes.every(({ file = '' }) => !seen.has(file) && !names.has(file));
  const isWipe =
    memories.length > 0 && (wasUndone || wasEjected || isIndexBlank || hasLostAll(memories) || hasLostNotes);
  const isMany = memories.length >= Math.min(MANY, Math.max(FEWEST_OF_MOST, all.length / 2));
  const isStranded = strandedCopies.length > 0 || (memories.length > 0 && stranded.ids.size > 0);
  if (!isWipe && !isMany && !isStranded) return undefined;

  const lost = new Set(memories.map(({ entry, former = entry }) => former?.text));
  const isLostEntry = (text: string) =>
    lost.has(text) || (strandedCopies.length > 0 && text.includes(`](${UNSORTED}`));
  const lostFiles = new Set(memories.map(({ file }) => file));
  const base = new Map(agreed);
  for (const name of changedNames(agreed, seen)) {
    const text = blobs.text(agreed.get(name));
    const kept = holdsEntries(name, text)
      ? entriesIn(text).filter((entry) => !isLostEntry(entry.text))
      : undefined;
    const hasOnlyLostEntries = kept?.length === 0 && entriesIn(text).length > 0;
    if (seen.has(name) ? kept : kept?.length && ids.size > 0)
      base.set(name, blobs.add(listOfEntries(kept ?? [])));
    else if (lostFiles.has(name) || hasOnlyLostEntries || (!seen.has(name) && !names.has(name)))
      base.delete(name);
  }
  return {
    memories,
    total: all.length + strandedCopies.length,
    isWipe: isWipe && !isStranded,
    isStranded,
    base,
  };
}

type Removed = Record<'ids' | 'copies' | 'names', Set<string>>;

/** The memories and the files that these commands, or the undoing of them, took out of a store. */
function removedBy(journals: ReturnType<Commands>, dir: string, blobs: Blobs): Removed {
  const [ids, copies, names] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const { changes, status } of journals) {
    const [found, left] = treesInJournal(changes, dir, blobs);
    const [before, after] = status === 'undone' ? [left, found] : [found, left];
    for (const memory of deletedBetween(before, after, blobs)) ids.add(idOf(memory));
    for (const copy of copiesDeletedBetween(before, after, blobs)) copies.add(idOf(copy));
    for (const name of before.keys()) if (!after.has(name)) names.add(name);
  }
  return { ids, copies, names };
}

export const describeLoss = (store: string, { memories, total, isStranded }: Loss): string =>
  `${memories.length} of ${store}'s ${plural(total, 'memory', 'memories')} ${isStranded ? 'were moved for settings that this checkout no longer has' : 'were deleted on this machine, by no memfleet command'}: ${listOf(
    memories.map((memory) => `"${excerpt(titleOf(memory), 40)}"`),
    3,
  )}`;

export const askAbout = (losses: string[]): MemfleetError =>
  new MemfleetError(losses.join('; '), {
    code: 'needs-answer',
    nextStep:
      'Run `memfleet sync --deletions restore` to bring them back, or `--deletions send` to delete them on your other machines too.',
  });
