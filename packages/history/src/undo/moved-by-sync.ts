import { dirname } from 'node:path';
import { plural } from '@memfleet/base/files';
import { type Fleet, showPath, storeOf } from '@memfleet/model';
import { addToLedger, copyMemories, memoriesIn, readStore, versionOf } from '@memfleet/model/store';
import { effectOf } from '../gate/effect.ts';
import { Draft, listJournals, readJournal, viewBefore } from '../plan/index.ts';
import type { UndoPlan } from './reverse.ts';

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
  const unsynced = viewBefore(files, synced.flatMap(({ changes }) => changes).reverse());
  const { after, readers } = effectOf(fleet, undo);
  const draft = new Draft(files, fleet.root);
  draft.include({ ...undo, summary: [] });
  for (const { was, now } of readers) {
    const [from, to] = [was && storeOf(fleet, was.agent), storeOf(after, now.agent)];
    if (!from || from === to || now.subagent) continue;
    const [had, has] = [unsynced, draft.files].map(
      (view) => new Set(memoriesIn(readStore(view, to)).map((one) => versionOf(one.store, one.memory))),
    );
    const store = readStore(draft.files, from);
    const moved = store.memories.filter(
      (memory) => had?.has(versionOf(store, memory)) && !has?.has(versionOf(store, memory)),
    );
    if (moved.length === 0) continue;
    const ownerships = [...copyMemories(draft, store, moved, to).receipts].map(
      ([id, { as = id, sent, kept = sent }]) => ({
        store: to,
        id: as,
        version: kept,
        owners: [from],
        evidence: 'assigned',
      }),
    );
    addToLedger(draft, environment.stateDir, { ownerships });
    draft.note(
      `Puts back in ${showPath(fleet, to)} ${plural(moved.length, 'memory', 'memories')} that a sync had moved to ${now.name}.`,
    );
  }
  const { changes, bookkeeping = [], notes, operations } = draft.finish();
  return { ...undo, changes: [...changes, ...bookkeeping], notes, operations };
}
