import { join } from 'node:path';
import {
  decode,
  memoize,
  memoizeWeakly,
  readExactText,
  readText,
  sha256,
  uniqueBy,
} from '@memfleet/base/files';
import {
  changedNames,
  entriesIn,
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
import {
  isNote,
  lineFor,
  listStore,
  noteFrom,
  openStore,
  pathInStore,
  readLedger,
  versionFrom,
} from '@memfleet/model/store';
import { placeOf } from '../changes.ts';
import { keepOutOfCommits } from '../keep-private.ts';
import { privateStoresOf } from '../stores.ts';
import type { HistoryEvent } from './history.ts';

const plain = (text: string) => withoutMarks(text).replace(/\s+/g, ' ').trim();

/** What a store holds now. */
const presentIn = memoizeWeakly(({ files }: Fleet) =>
  memoize((dir: string) => {
    const [lines, contents, linked] = [new Set<string>(), new Set<string>(), new Set<string>()];
    const lists: string[] = [];
    for (const name of [INDEX_NAME, ...listStore(files, dir).names.filter(isNote)]) {
      const text = readText(files, pathInStore(dir, name)) ?? '';
      const isList = holdsEntries(name, text);
      if (isList) lists.push(text);
      else contents.add(sha256(text));
      for (const line of isList ? linesOf(text) : []) {
        lines.add(plain(line));
        linked.add(pathInStore(dir, fileOfLine(line, name) ?? ''));
      }
    }
    const places = memoize<void, Set<string>>(() => new Set(lists.flatMap(entriesIn).map(placeOf)));
    return { lines, contents, linked, places };
  }),
);

/** Whether a memory is gone, or has lost its index line. A move to another store or name does not count. */
export function isMissing(fleet: Fleet, dir: string, event: HistoryEvent): boolean {
  const { file, bytes, entry, isReworded, wasForgotten } = event;
  const present = presentIn(fleet);
  const isNowhere = (isIn: (store: string) => boolean) =>
    !isIn(dir) && (wasForgotten || !storesOf(fleet).some((store) => isIn(store.dir)));
  const hasOwnCopy = (store: string) => store !== dir && gotItTogether(fleet, [dir, store], event);
  if (entry && event.hasTwin && !isReworded)
    return isNowhere((store) => present(store).places().has(placeOf(entry)) && !hasOwnCopy(store));
  if (!file) {
    const lines = isReworded ? [] : linesOf(entry?.text ?? '').map(plain);
    return lines.some((line) => isNowhere((store) => present(store).lines.has(line) && !hasOwnCopy(store)));
  }
  const path = pathInStore(dir, file);
  if (fleet.files.stat(path)) return entry !== undefined && !present(dir).linked.has(path);
  if (bytes === undefined) return false;
  const text = decode(bytes);
  const [hash, origin] = [sha256(text), noteFrom(text).originSessionId];
  return isNowhere((store) => {
    const namesake = readText(fleet.files, pathInStore(store, file));
    if (namesake !== text && present(store).contents.has(hash)) return true;
    // A file of this name that the same session began was corrected before or after its move.
    const isSame = namesake === text || (origin && namesake && noteFrom(namesake).originSessionId === origin);
    return Boolean(isSame) && !hasOwnCopy(store);
  });
}

/**
 * The history has no event for a lead-in, so one that is gone comes back with each entry that stood under it. An entry
 * that is now under other words may belong there too: it is copied, or left alone if it is a file's.
 */
export function underLostLead(fleet: Fleet, version: HistoryEvent, leads: string[]): HistoryEvent[] {
  const { key: dir, file, entry } = version;
  if (leads.every((lead) => presentIn(fleet)(dir).lines.has(plain(lead)))) return [];
  if (!file) return [version];
  const entries = entriesIn(readText(fleet.files, join(dir, INDEX_NAME)) ?? '');
  const former = entries.find(
    ({ text, context }) => text === entry?.text && context.every((above) => entry.context.includes(above)),
  );
  return former ? [{ ...version, former }] : [];
}

/** When each store was last given each of its memories: a file by its name, and a line by its version. */
const givenTo = memoizeWeakly(({ files, environment }: Fleet) =>
  memoize((dir: string) => {
    const all = readLedger(files, environment.stateDir).ownerships.get(dir) ?? [];
    return new Map(
      all.flatMap(({ id, version, stays, at }) => [id, version].map((key) => [key, stays && at] as const)),
    );
  }),
);

/** Whether one split gave a memory to both stores, and no command has given it to either since. */
function gotItTogether(fleet: Fleet, dirs: [string, string], { file, entry }: HistoryEvent): boolean {
  const key = file ?? versionFrom(undefined, [entry?.text ?? '']);
  const [one, other] = dirs.map((dir) => givenTo(fleet)(dir).get(key));
  return Boolean(one) && one === other;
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
  const { linked } = presentIn(fleet)(dir);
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
  if (entries.length > 0) theirs.set(INDEX_NAME, contents.add(listOfEntries(uniqueBy(entries, placeOf))));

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
