import { join } from 'node:path';
import { unique } from '@memfleet/base/files';
import { type Fleet, storeOf, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  copyMemories,
  memoriesIn,
  type Receipt,
  readStore,
  removeMoved,
  unfold,
  versionOf,
  wouldEnterRepo,
} from '@memfleet/model/store';
import { recordSharedCopies } from '../log/shared-copies.ts';
import type { Draft, Journal } from '../plan/index.ts';
import type { NewerMemories } from './newness.ts';

/** Where an undo takes the shared store from its last reader, gives what is left in it to each agent that read it. */
export function returnShared(
  draft: Draft,
  fleet: Fleet,
  { applied, undone }: Record<'applied' | 'undone', Fleet>,
  journal: Journal,
): NewerMemories[] {
  const shared = storesOf(fleet).find(({ kind }) => kind === 'shared');
  if (!shared || storesOf(undone).some(({ dir }) => dir === shared.dir)) return [];
  const from = shared.dir;
  const targets = unique(shared.agents.map((agent) => storeOf(undone, agent))).filter(
    (to) => !wouldEnterRepo(fleet, from, to),
  );
  if (targets.length === 0 || readStore(draft.files, from).memories.length === 0) return [];
  unfold(draft, from);
  const store = readStore(draft.files, from);
  const ids = store.memories.map(({ id }) => id);

  // A memory that was corrected there takes the place of the older text that the undo puts back.
  const written = new Map(
    memoriesIn(readStore(applied.files, from))
      .filter(({ memory }) => memory.file && ids.includes(memory.id))
      .map((one) => [versionOf(one.store, one.memory), one.memory.id]),
  );
  for (const to of targets) {
    unfold(draft, to, (one) => written.has(versionOf(one.store, one.memory)));
    const target = readStore(draft.files, to);
    const earlier = new Map<string, Receipt>();
    for (const memory of written.size > 0 ? target.memories : []) {
      const sent = versionOf(target, memory);
      const id = written.get(sent);
      if (id) earlier.set(id, { as: memory.id, sent });
    }
    const { receipts } = copyMemories(draft, store, store.memories, to, { earlier });
    recordSharedCopies(
      draft,
      fleet,
      to,
      shared.agents.filter((agent) => storeOf(undone, agent) === to),
      receipts,
    );
  }
  // A change that only connected the store again leaves it as it was, since another checkout may still be owed it.
  const wasMade = journal.changes.some(({ path, before }) => path === join(from, INDEX_NAME) && !before);
  if (wasMade) removeMoved(draft, store, store.memories);
  return targets.map((to) => ({ agent: 'the fleet', from, to, ids }));
}
