import { join } from 'node:path';
import { decode, memoize, memoizeWeakly, readExactText, readText, sha256 } from '@memfleet/base/files';
import {
  changedNames,
  fileOfLine,
  holdsEntries,
  linesOf,
  listOfEntries,
  mergeStore,
  plainContents,
  withoutMarks,
} from '@memfleet/history/merge';
import { type Draft, sameBytes } from '@memfleet/history/plan';
import { type Fleet, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { isNote, lineFor, listStore, noteFrom, openStore, pathInStore } from '@memfleet/model/store';
import { keepOutOfCommits } from '../keep-private.ts';
import { privateStoresOf } from '../stores.ts';
import type { HistoryEvent } from './history.ts';

const plain = (text: string) => withoutMarks(text).replace(/\s+/g, ' ').trim();

/** What the fleet's stores hold now, or what the store `only` holds. */
const presentIn = memoizeWeakly((fleet: Fleet) =>
  memoize((only: string | undefined) => {
    const { files } = fleet;
    const [lines, contents, linked] = [new Set<string>(), new Set<string>(), new Set<string>()];
    for (const { dir } of storesOf(fleet).filter((store) => store.dir === (only ?? store.dir)))
      for (const name of [INDEX_NAME, ...listStore(files, dir).names.filter(isNote)]) {
        const text = readText(files, pathInStore(dir, name)) ?? '';
        const isList = holdsEntries(name, text);
        if (!isList) contents.add(sha256(text));
        for (const line of isList ? linesOf(text) : []) {
          lines.add(plain(line));
          linked.add(pathInStore(dir, fileOfLine(line, name) ?? ''));
        }
      }
    return { lines, contents, linked };
  }),
);

/** Whether a memory is gone, or has lost its index line. A move to another store or name does not count. */
export function isMissing(
  fleet: Fleet,
  dir: string,
  { file, bytes, entry, isReworded, wasForgotten }: HistoryEvent,
): boolean {
  const { lines, contents, linked } = presentIn(fleet)(wasForgotten ? dir : undefined);
  if (!file) return !isReworded && !linesOf(entry?.text ?? '').every((line) => lines.has(plain(line)));
  const path = pathInStore(dir, file);
  if (fleet.files.stat(path)) return entry !== undefined && !linked.has(path);
  if (bytes === undefined || contents.has(sha256(decode(bytes)))) return false;
  return wasForgotten || !isCorrectedElsewhere(fleet, file, decode(bytes));
}

/** Whether a store has a file of this name that the same session began. It was corrected before or after a move. */
function isCorrectedElsewhere(fleet: Fleet, file: string, text: string): boolean {
  const origin = noteFrom(text).originSessionId;
  const originIn = (dir: string) =>
    noteFrom(readText(fleet.files, pathInStore(dir, file)) ?? '').originSessionId;
  return origin !== undefined && storesOf(fleet).some(({ dir }) => originIn(dir) === origin);
}

/** Whether the store has this very version. */
export function hasVersion(fleet: Fleet, dir: string, version: HistoryEvent): boolean {
  const { file, bytes } = version;
  if (isMissing(fleet, dir, { ...version, isReworded: false })) return false;
  const present = file && fleet.files.read(pathInStore(dir, file));
  return !present || !bytes || sameBytes(present, bytes);
}

/**
 * Writes these versions, each with an index line under its old heading. An existing file is overwritten only if
 * `replaces` is set.
 */
export function putBack(
  draft: Draft,
  fleet: Fleet,
  dir: string,
  versions: HistoryEvent[],
  replaces: boolean,
): void {
  const { linked } = presentIn(fleet)(undefined);
  const contents = plainContents();
  const [base, ours, theirs] = [
    new Map<string, string>(),
    new Map<string, string>(),
    new Map<string, string>(),
  ];
  const index = readExactText(draft.files, join(dir, INDEX_NAME));
  if (index !== undefined) ours.set(INDEX_NAME, contents.add(index));
  const entries = versions.flatMap(({ file, bytes, entry, former, wasUndone }) => {
    const present = file && fleet.files.read(pathInStore(dir, file));
    // With today's file on every side, the merge takes the restored version for a plain edit of it.
    if (file && present) for (const tree of [base, ours, theirs]) tree.set(file, contents.add(present));
    if (file && bytes && (replaces || wasUndone || !present)) theirs.set(file, contents.add(bytes));
    if (file && !former && linked.has(pathInStore(dir, file))) return [];
    return entry ?? { text: lineFor(file ?? '', bytes && noteFrom(decode(bytes))), context: [] };
  });
  const formers = versions.flatMap(({ former }) => former ?? []);
  if (formers.length > 0) base.set(INDEX_NAME, contents.add(listOfEntries(formers)));
  if (entries.length > 0) theirs.set(INDEX_NAME, contents.add(listOfEntries(entries)));

  const isTaken = (name: string) => Boolean(fleet.files.stat(pathInStore(dir, name)));
  const { tree } = mergeStore({ base, ours, theirs }, contents, { oursWins: true, isTaken });
  const times = new Map(versions.map(({ file, time }) => [file, time]));
  openStore(draft, dir);
  const names = changedNames(ours, tree).filter((name) => tree.has(name));
  if (privateStoresOf(fleet).some((store) => store.dir === dir))
    keepOutOfCommits(
      draft,
      fleet,
      dir,
      names.map((name) => pathInStore(dir, name)),
    );
  for (const name of names)
    draft.write(pathInStore(dir, name), contents.bytes(tree.get(name)) as Uint8Array, {
      private: true,
      mtimeMs: times.get(name),
    });
}
