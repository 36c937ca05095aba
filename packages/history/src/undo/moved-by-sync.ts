import { dirname } from 'node:path';
import { type FileView, memoize, plural, unique } from '@memfleet/base/files';
import { type Fleet, keyOfStore, showPath, storeOf } from '@memfleet/model';
import {
  addToLedger,
  copyMemories,
  memoriesIn,
  readStore,
  receiptsFor,
  updateRecord,
  versionOf,
} from '@memfleet/model/store';
import { effectOf } from '../gate/effect.ts';
import { Draft, listJournals, Overlay, readJournal, viewBefore } from '../plan/index.ts';
import { reversed } from './merge-back.ts';
import { rewordedLines } from './moved-memories.ts';
import type { UndoPlan } from './reverse.ts';

const versionsIn = (files: FileView, dirs: string[]) =>
  new Set(
    dirs
      .flatMap((dir) => memoriesIn(readStore(files, dir)))
      .map(({ store, memory }) => versionOf(store, memory)),
  );

/**
 * Another machine may have given an agent a memory from the store that it now returns to. The agent read that memory
 * before the change, so it is not one that was saved since. This puts a copy back, and records whose it is.
 */
export function withMovesBySync(fleet: Fleet, undo: UndoPlan): UndoPlan {
  const { files, environment } = fleet;
  const synced = (undo.released?.length ? listJournals(dirname(undo.entry.file)) : [])
    .filter(({ id, status }) => id > undo.entry.id && status === 'applied')
    .map(readJournal)
    .filter(({ command }) => command === 'sync');
  if (synced.length === 0) return undo;
  const changed = synced.flatMap(({ changes }) => changes);
  const [beforeSyncs, afterSyncs] = [viewBefore(files, changed.toReversed()), new Overlay(files, changed)];
  // The repo may have moved since, and the default store with it.
  const defaultStores = unique(changed.map(({ path }) => dirname(path))).filter(keyOfStore);
  const hadIn = memoize((dir: string) =>
    versionsIn(beforeSyncs, keyOfStore(dir) ? [dir, ...defaultStores] : [dir]),
  );
  const { after, readers } = effectOf(fleet, undo);
  const draft = new Draft(files, fleet.root);
  draft.include({ ...undo, summary: [] });
  for (const { was, now } of readers) {
    const [from, to] = [was && storeOf(fleet, was.agent), storeOf(after, now.agent)];
    if (!from || from === to || now.subagent) continue;
    const store = readStore(afterSyncs, from);
    const arrived = store.memories.filter((memory) => hadIn(to).has(versionOf(store, memory)));
    if (arrived.length === 0) continue;
    // As with any memory that the undo returns, a correction stays in the agent's store, and a deletion holds.
    const left = readStore(draft.files, from);
    const idsToday = new Map([
      ...left.memories.map(({ id }) => [id, id] as const),
      ...rewordedLines(fleet, store, left),
    ]);
    const has = versionsIn(draft.files, [to]);
    const moved = arrived.filter((memory) => idsToday.has(memory.id) && !has.has(versionOf(store, memory)));
    if (moved.length === 0) continue;
    const receipts = reversed([...copyMemories(draft, store, moved, to).receipts]);
    const ownerships = [...receipts].map(([id, { sent }]) => ({
      store: to,
      id,
      version: sent,
      owners: [from],
      evidence: 'assigned',
    }));
    addToLedger(draft, environment.stateDir, { ownerships });
    // Without these, the next split would put the old wording beside a correction.
    updateRecord(draft, from, (record) => {
      for (const [id, receipt] of receipts)
        receiptsFor(record, to).given.set(id, {
          ...receipt,
          as: idsToday.get(receipt.as ?? id),
          isMoved: true,
        });
    });
    draft.note(
      `Puts back in ${showPath(fleet, to)} ${plural(moved.length, 'memory', 'memories')} that a sync had moved to ${now.name}.`,
    );
  }
  const { changes, bookkeeping = [], notes, operations } = draft.finish();
  return { ...undo, changes: [...changes, ...bookkeeping], notes, operations };
}
