import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { decode, memoize, readText } from '@memfleet/base/files';
import { ROOT_PLACE } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  emptyRecord,
  listStore,
  type Memory,
  pathInStore,
  type Receipt,
  readRecord,
  readStore,
  receiptsFor,
  recordText,
  UNSORTED_FOLDER,
  versionOf,
} from '@memfleet/model/store';
import { diffArrays } from 'diff';
import { type Reversal, sameBytes } from '../plan/index.ts';
import { changedSinceApply } from './newness.ts';
import type { StoreEdit } from './store-edit.ts';

/**
 * Restores a store's record, with two exceptions. It keeps its owner while the store holds anything new. It also keeps
 * a receipt for each memory that stays, so that the next split sees the restored original as an older version of it.
 */
export function reverseRecord(reversal: Reversal, edit: StoreEdit, edits: Map<string, StoreEdit>): void {
  const { dir, record: change } = edit;
  const current = change && readRecord(reversal.disk, dir);
  if (!change || !current || sameBytes(reversal.disk.read(change.path), change.before?.bytes)) return;
  const record = structuredClone(readRecord(edit.original, dir)) ?? emptyRecord();
  let hasReceipts = false;
  for (const [source, receipts] of readRecord(edit.applied, dir)?.sources ?? []) {
    const kept = receiptsFor(record, source);
    const folders = { given: edit, unsorted: edits.get(join(dir, UNSORTED_FOLDER)) };
    for (const kind of ['given', 'unsorted'] as const) {
      for (const [id, receipt] of stillHeld(reversal, folders[kind], receipts[kind])) {
        const name = edits.get(source)?.renamed.get(id) ?? id;
        kept[kind].set(name, { ...receipt, as: receipt.as ?? (name === id ? undefined : id) });
        hasReceipts = true;
      }
    }
  }

  const isNeeded =
    hasReceipts || (!change.before && current.owner?.place !== ROOT_PLACE && hasAnythingNew(reversal, edit));
  // Where the owner was last seen is a fact about today, so it is not undone.
  const hasNews = record.owner && !isDeepStrictEqual(record.owner, current.owner);
  if (!isNeeded && !hasNews && (!change.before || !reversal.wasEdited(change))) {
    reversal.put(change.path, change.before, true);
    return;
  }
  const bytes = Buffer.from(recordText({ ...record, owner: current.owner }));
  reversal.put(change.path, { bytes, mode: 0o600 }, true);
}

function hasAnythingNew({ files, journal }: Reversal, { dir, index }: StoreEdit): boolean {
  const isNew = changedSinceApply(files, journal);
  const path = join(dir, INDEX_NAME);
  return (
    (index
      ? !sameBytes(files.read(path), index.before?.bytes)
      : files.stat(path) !== undefined && isNew(path)) ||
    listStore(files, dir).names.some((name) => isNew(pathInStore(dir, name)))
  );
}

/** The receipts for the memories that the apply brought and that stay, under the ids that they have now. */
function stillHeld(
  reversal: Reversal,
  edit: StoreEdit | undefined,
  receipts: Map<string, Receipt>,
): [string, Receipt][] {
  if (!edit || receipts.size === 0 || (edit.staying.length === 0 && !hasLostLines(reversal, edit))) return [];
  const applied = readStore(edit.applied, edit.dir);
  const brought = new Map(applied.memories.map((memory) => [memory.id, memory]));
  const successors = new Map([
    ...rewordedIn(reversal, edit),
    ...edit.staying.map(({ id }) => [id, id] as const),
  ]);
  return [...receipts].flatMap(([id, receipt]): [string, Receipt][] => {
    const as = successors.get(receipt.as ?? id);
    const memory = brought.get(receipt.as ?? id);
    if (!as || !memory) return [];
    // Format 1 has no versions, and copied byte for byte.
    const sent = receipt.sent?.endsWith(':') === false ? receipt.sent : versionOf(applied, memory);
    return [[id, { ...receipt, sent, as: as === id ? undefined : as }]];
  });
}

/** An index that was only added to has no reworded entry. */
function hasLostLines(reversal: Reversal, { index }: StoreEdit): boolean {
  if (!index || !reversal.wasEdited(index)) return false;
  const now = new Set(readText(reversal.disk, index.path)?.split('\n'));
  return !decode(index.after?.bytes ?? new Uint8Array())
    .split('\n')
    .every((line) => now.has(line));
}

/** Past this many added and removed lines, an index was rewritten, and its lines cannot be matched up. */
const MOST_EDITS = 1_000;

/**
 * Pairs each reworded entry's old id with its new one. An entry with no file gets its id from its text, so a new entry
 * where an old one stood counts as a rewording.
 */
function rewordedIn({ disk }: Reversal, { dir, applied }: StoreEdit): [string, string][] {
  const [then, now] = [applied, disk].map((files) =>
    readStore(files, dir).memories.filter(({ entries }) => entries.length > 0),
  );
  const parts =
    diffArrays(then as Memory[], now as Memory[], {
      comparator: (a, b) => a.id === b.id,
      maxEditLength: MOST_EDITS,
    }) ?? [];
  const linesOf = (memories: Memory[] = []) => memories.filter(({ file }) => !file);
  return parts.flatMap(({ removed, value }, at) => {
    const next = parts[at + 1];
    return removed && next?.added ? pairedByWords(linesOf(value), linesOf(next.value)) : [];
  });
}

/** A neighbour may have been deleted or added at the same time, so the most alike are paired first. */
function pairedByWords(old: Memory[], reworded: Memory[]): [string, string][] {
  const wordsOf = memoize(({ entries }: Memory) => new Set(entries.flatMap(({ text }) => text.split(/\s+/))));
  const candidates = old.flatMap((from) =>
    reworded.map((to) => ({
      from,
      to,
      inBoth: [...wordsOf(from)].filter((word) => wordsOf(to).has(word)).length,
    })),
  );
  const paired = new Set<Memory>();
  return candidates
    .sort((a, b) => b.inBoth - a.inBoth)
    .flatMap(({ from, to }): [string, string][] => {
      if (paired.has(from) || paired.has(to)) return [];
      paired.add(from).add(to);
      return [[from.id, to.id]];
    });
}
