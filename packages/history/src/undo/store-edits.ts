import { dirname, join } from 'node:path';
import { decode, groupBy, MemfleetError, readText, selfAndAncestors } from '@memfleet/base/files';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { isFold, pathInStore, UNSORTED_INDEX, unindexedMemory } from '@memfleet/model/store';
import { holdsEntries, linesOf } from '../merge/entries.ts';
import { mergeStore } from '../merge/store.ts';
import { type Contents, changedNames, plainContents } from '../merge/tree.ts';
import { type Change, type FileState, type Reversal, sameBytes } from '../plan/index.ts';
import { reverseRecord } from './records.ts';
import { editOf, type StoreEdit } from './store-edit.ts';

/** Merges the reverse of an apply into each store as it is today. A file and its lines stay together. */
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
  for (const edit of edits) tryAsStore(() => reverseMemories(reversal, edit));
  for (const edit of edits) tryAsStore(() => reverseRecord(reversal, edit, byDir));
}

/** What cannot be read as a store is still taken back file by file. */
function tryAsStore(reverse: () => void): void {
  try {
    reverse();
  } catch (error) {
    if (!(error instanceof MemfleetError) || error.code === 'newer-format') throw error;
  }
}

function reverseMemories(reversal: Reversal, edit: StoreEdit): void {
  const { disk } = reversal;
  const { dir, index, files } = edit;
  const isTaken = (name: string) =>
    disk.isLink(pathInStore(dir, name)) || Boolean(disk.stat(pathInStore(dir, name)));
  // A path that has since become a link or a folder is left to the file-by-file reversal.
  const changes = new Map(
    [...files, ...(index ? [[INDEX_NAME, index] as const] : [])].filter(
      ([name, change]) => !change.after || !isTaken(name) || isPlainFile(reversal, change.path),
    ),
  );
  const isUntouched = ([name, change]: [string, Change]) =>
    !reversal.wasEdited(change) && (!isTaken(name) || isPlainFile(reversal, change.path));
  if ([...changes].every(isUntouched) && !reversal.files.stat(pathInStore(dir, UNSORTED_INDEX))) {
    for (const change of changes.values()) reversal.takeBack(change);
    return;
  }

  const contents = plainContents();
  const trees = treesOf(reversal, edit, changes, contents);
  const { tree, renamed, overruled } = mergeStore(trees, contents, { oursWins: true, isTaken });
  const formerNames = new Map([...renamed].map(([name, as]) => [as, name]));
  for (const name of changedNames(trees.ours, tree)) {
    if (name === UNSORTED_INDEX && !changes.has(name)) continue;
    const [path, id] = [pathInStore(dir, name), tree.get(name)];
    const change = changes.get(formerNames.get(name) ?? name);
    const isOriginal = id === trees.theirs.get(name) || formerNames.has(name);
    const { mode = 0o600, mtimeMs }: Partial<FileState> =
      (isOriginal ? change?.before : { mode: disk.stat(path)?.mode }) ?? {};
    const bytes = contents.bytes(id);
    reversal.put(path, bytes && { bytes, mode, mtimeMs }, change?.private ?? true);
  }

  for (const name of overruled) reversal.takeBack(changes.get(name) as Change, () => undefined);
  for (const [name, change] of changes) {
    const { path, before, after } = change;
    const as = renamed.get(name);
    const isList = holdsEntries(name, contents.text(trees.base.get(name)));
    reversal.leave(change);
    if (as) reversal.editedSince.push({ path, outcome: 'kept', restoredAs: pathInStore(dir, as) });
    else if (reversal.wasEdited(change) && !overruled.includes(name))
      reversal.editedSince.push({ path, outcome: isList || (before && after) ? 'merged' : 'kept' });
    if (after && !isList && tree.has(name) && (!before || reversal.wasEdited(change)))
      edit.staying.push(unindexedMemory(name));
  }
  edit.renamed = renamed;
}

const isPlainFile = ({ disk }: Reversal, path: string) =>
  disk.realPath(path) === path && disk.stat(path)?.kind === 'file';

/** The store as the apply left it, as it is now, and as it was before. Other topic files are left out, as no side has changed them. */
function treesOf(reversal: Reversal, { dir }: StoreEdit, changes: Map<string, Change>, contents: Contents) {
  const { disk, entry } = reversal;
  const [base, ours, theirs] = [
    new Map<string, string>(),
    new Map<string, string>(),
    new Map<string, string>(),
  ];
  for (const [name, change] of changes) {
    const { path, before, after } = change;
    const now = isPlainFile(reversal, path) ? disk.read(path) : undefined;
    // In an apply that was cut short, a file that was to go may simply not have gone yet.
    const written = after ?? (now && entry.status === 'applying' ? before : undefined);
    if (written) base.set(name, contents.add(written.bytes));
    if (before) theirs.set(name, contents.add(before.bytes));
    const isAsWritten = !reversal.wasEdited(change) && !sameBytes(now, before?.bytes);
    if (now) ours.set(name, (isAsWritten && base.get(name)) || contents.add(now));
  }

  // An entry that the apply wrote may have been folded since. The merge must see that as a later change, on our side.
  const appliedLines = new Set(
    linesOf(contents.text(base.get(INDEX_NAME))).filter((line) => /^[-*+] /.test(line)),
  );
  for (const { name, kind } of disk.list(dir)) {
    if (kind !== 'file' || changes.has(name) || !(name === INDEX_NAME || isFold({ files: disk, dir }, name)))
      continue;
    const bytes = disk.read(join(dir, name)) as Uint8Array;
    const earlier = linesOf(decode(bytes)).filter((line) => !appliedLines.has(line));
    ours.set(name, contents.add(bytes));
    for (const tree of [base, theirs])
      tree.set(name, contents.add(earlier.length < linesOf(decode(bytes)).length ? earlier.join('') : bytes));
  }

  // The `unsorted` folder has had its own merge. If it remains, it counts as edited, so that its line stays.
  const unsorted = pathInStore(dir, UNSORTED_INDEX);
  const wasMade = reversal.journal.changes.some(({ path, before }) => path === unsorted && !before);
  if (wasMade && !changes.has(UNSORTED_INDEX)) {
    const left = readText(reversal.files, unsorted);
    base.set(UNSORTED_INDEX, contents.add(''));
    if (left !== undefined) ours.set(UNSORTED_INDEX, contents.add(left));
  }
  return { base, ours, theirs };
}
