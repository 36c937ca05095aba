import { dirname, join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { type FileView, firstFreeName, groupBy, MemfleetError, selfAndAncestors } from '@memfleet/files';
import { type Change, Overlay, type Reversal, sameBytes } from '@memfleet/plan';
import {
  appended,
  hasSameEntries,
  indexBefore,
  lineFor,
  type Memory,
  noteOf,
  pathInStore,
  readFolds,
  readStore,
  relinkEntries,
  relinkFile,
  type Store,
  UNSORTED_FOLDER,
  versionOf,
} from '@memfleet/store';
import { dropFolds, needsUnfolding, refold, unfolded } from './folds.ts';
import { reverseRecord } from './records.ts';
import { editOf, type StoreEdit } from './store-edit.ts';

/** Takes moves back memory by memory. A file and its lines stay together, wherever they end up. */
export function reverseStoreEdits(reversal: Reversal, dirs: string[]): void {
  const known = new Set(dirs);
  const pending = reversal.journal.changes.filter((change) => reversal.isPending(change));
  const byStore = groupBy(pending, ({ path }) =>
    selfAndAncestors(dirname(path)).find((dir) => known.has(dir)),
  );
  // Deepest first: a store's index links to its `unsorted` folder only if that folder remains.
  const edits = [...byStore]
    .flatMap(([dir, changes]) =>
      dir && reversal.disk.realPath(dir) === dir ? editOf(reversal.disk, dir, changes) : [],
    )
    .sort((a, b) => b.dir.length - a.dir.length);
  const byDir = new Map(edits.map((edit) => [edit.dir, edit]));
  for (const edit of edits) {
    unlessUnreadable(() => {
      edit.renamed = freeNames(reversal, edit);
      if (needsUnfolding(reversal, edit)) reverseWithFolds(reversal, edit);
      else reverseMemories(reversal, edit, reversal.disk);
    });
  }
  for (const edit of edits) unlessUnreadable(() => reverseRecord(reversal, edit, byDir));
}

/** What cannot be read as a store is still taken back file by file. */
function unlessUnreadable(reverse: () => void): void {
  try {
    reverse();
  } catch (error) {
    if (!(error instanceof MemfleetError) || error.code === 'newer-format') throw error;
  }
}

function reverseWithFolds(reversal: Reversal, edit: StoreEdit): void {
  const { dir } = edit;
  const hadFolds = readFolds(readStore(edit.original, dir)).length > 0;
  const [original, applied, current] = [edit.original, edit.applied, reversal.disk].map((view) =>
    unfolded(view, dir),
  ) as [FileView, FileView, FileView];
  const path = join(dir, INDEX_NAME);
  const state = { bytes: reversal.disk.read(path) ?? new Uint8Array(), mode: 0o600 };
  dropFolds(reversal, edit);
  edit.renamed = freeNames(reversal, edit);
  Object.assign(edit, {
    original,
    applied,
    index: edit.index ?? { path, before: state, after: state, private: true },
  });
  reverseMemories(reversal, edit, current);
  if (hadFolds) refold(reversal, dir);
}

function reverseMemories(reversal: Reversal, edit: StoreEdit, disk: FileView): void {
  const { dir, index, files } = edit;
  const isEdited = (change: Change) => change.after && reversal.wasEdited(change);
  const isUntouched =
    disk === reversal.disk &&
    !(index && reversal.wasEdited(index)) &&
    edit.renamed.size === 0 &&
    ![...files.values()].some(isEdited);
  if (isUntouched && !reversal.files.stat(join(dir, UNSORTED_FOLDER, INDEX_NAME))) {
    for (const change of [...files.values(), ...(index ? [index] : [])]) reversal.takeBack(change);
    return;
  }

  const [applied, current] = [readStore(edit.applied, dir), readStore(disk, dir)];
  const brought = new Map(applied.memories.map((memory) => [memory.id, memory]));
  const isReworded = (memory: Memory, then: Memory | undefined) =>
    then &&
    memory.entries.length > 0 &&
    !hasSameEntries(versionOf(current, memory), versionOf(applied, then));
  edit.staying = current.memories.filter((memory) => {
    const change = files.get(memory.id);
    return (
      change?.after &&
      (reversal.wasEdited(change) || (!change.before && isReworded(memory, brought.get(memory.id))))
    );
  });
  for (const { id } of edit.staying) {
    const change = files.get(id) as Change;
    if (!reversal.wasEdited(change)) reversal.leave(change);
  }

  const original = restoreFiles(reversal, edit);
  for (const change of files.values()) reversal.takeBack(change);
  if (index) reverseIndex(reversal, edit, index, { original, applied, current });
}

/** A new name for each removed memory whose old one another file has taken. */
function freeNames({ disk, entry }: Reversal, { dir, files }: StoreEdit): Map<string, string> {
  const renamed = new Map<string, string>();
  // In an apply that was cut short, a file that was to go may simply not have gone yet.
  if (entry.status === 'applying') return renamed;
  for (const [name, { before, after }] of files) {
    const isFree = (other: string) => {
      const path = pathInStore(dir, other);
      return !disk.isLink(path) && (!disk.stat(path) || sameBytes(disk.read(path), before?.bytes));
    };
    if (!after && !isFree(name))
      renamed.set(
        name,
        firstFreeName(name, (other) => !files.has(other) && isFree(other)),
      );
  }
  return renamed;
}

/** Puts the removed files back, with links that follow any new names. Gives the store as it was, under those names. */
function restoreFiles(reversal: Reversal, { dir, files, original, renamed }: StoreEdit): Store {
  const store = readStore(original, dir);
  if (renamed.size === 0) return store;
  const nameOf = (file: string) => renamed.get(file);
  const view = new Overlay(original);
  for (const [name, change] of files) {
    const bytes = change.before && !change.after ? relinkFile(store, name, nameOf) : undefined;
    if (!bytes || !change.before || (!renamed.has(name) && sameBytes(bytes, change.before.bytes))) continue;
    const path = pathInStore(dir, nameOf(name) ?? name);
    reversal.leave(change);
    reversal.put(path, { ...change.before, bytes }, change.private);
    view.put({ ...change, path, after: { ...change.before, bytes } });
    if (renamed.has(name))
      reversal.editedSince.push({ path: change.path, outcome: 'kept', restoredAs: path });
  }
  const bytes = Buffer.from(relinkEntries(store, store.indexText, nameOf));
  view.put({ path: join(dir, INDEX_NAME), before: undefined, after: { bytes, mode: 0o600 }, private: true });
  return readStore(view, dir);
}

function reverseIndex(
  reversal: Reversal,
  { dir, staying }: StoreEdit,
  change: Change,
  versions: Record<'original' | 'applied' | 'current', Store>,
): void {
  const { original, current } = versions;
  const remains = (file: string) => reversal.files.stat(pathInStore(dir, file)) !== undefined;
  const listed = [original, ...readFolds(original)].flatMap(({ memories }) => memories);
  const wasIndexed = new Set(listed.filter(({ isIndexed }) => isIndexed).map(({ id }) => id));
  const stays = current.memories.filter(({ id, file }) => file && remains(file) && !wasIndexed.has(id));
  // A line may have been folded into a file that goes now.
  const unlisted = staying.filter((memory) => memory.entries.length === 0 && isFolded(current, memory));
  const text = appended(
    indexBefore(versions, new Set(stays.flatMap(({ entries }) => entries.map(({ passage }) => passage)))),
    unlisted.map((memory) => lineFor(memory.id, noteOf(current, memory))).join('\n'),
  );
  const mode = reversal.disk.stat(change.path)?.mode ?? change.before?.mode ?? 0o600;
  reversal.put(
    change.path,
    change.before || text.trim() ? { bytes: Buffer.from(text), mode } : undefined,
    change.private,
  );
  if (reversal.wasEdited(change)) reversal.editedSince.push({ path: change.path, outcome: 'merged' });
}

const isFolded = (store: Store, { id }: Memory) =>
  store.memories.some(
    (other) =>
      other.isIndexed &&
      noteOf(store, other)?.links.some((link) => store.resolve(link, other.id)?.file === id),
  );
