import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { plural } from '@memfleet/files';
import { type Fleet, showPath } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import {
  isUnsortedLine,
  moveMemories,
  openStore,
  RECORD_NAME,
  readRecord,
  readStore,
  receiptsFor,
  UNSORTED_FOLDER,
  updateRecord,
} from '@memfleet/store';
import type { Home } from './homes.ts';
import { linkUnsorted, ownUnsorted } from './unsorted.ts';

/**
 * Merges a store that was made for an agent into the one that its settings name now. They differ if a teammate ran a
 * split of their own and committed it.
 */
export function mergeFormerStore(draft: Draft, fleet: Fleet, { agent, dir }: Home, former: string): void {
  const move = (folder: string) => {
    const store = readStore(draft.files, join(former, folder));
    const memories = store.memories.filter(
      ({ id, entries }) =>
        !id.startsWith(`${UNSORTED_FOLDER}/`) && !entries.some(({ text }) => isUnsortedLine(text)),
    );
    const { renamed } = moveMemories(draft, store, memories, join(dir, folder));
    return { renamed, count: memories.length, isEmptied: store.unmovable.length === 0 };
  };
  const sources = readRecord(draft.files, former)?.sources ?? [];
  for (const store of [former, dir]) openStore(draft, store);
  const moved = { unsorted: move(UNSORTED_FOLDER), given: move('') };
  linkUnsorted(draft, dir, ownUnsorted(dir, new Map()));

  updateRecord(draft, dir, (record) => {
    for (const [source, receipts] of sources) {
      for (const kind of ['given', 'unsorted'] as const)
        for (const [id, receipt] of receipts[kind])
          receiptsFor(record, source)[kind].set(id, {
            ...receipt,
            as: moved[kind].renamed.get(receipt.as ?? id) ?? receipt.as,
          });
    }
  });
  draft.remove(join(former, RECORD_NAME));
  if (moved.given.isEmptied) draft.remove(join(former, INDEX_NAME));
  draft.say(
    `Move ${plural(moved.given.count, 'memory', 'memories')} from ${agent.name}'s former store, ${showPath(fleet, former)}, to its present one.`,
  );
}
