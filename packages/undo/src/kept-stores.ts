import { diskView, isInside } from '@memfleet/files';
import { Draft } from '@memfleet/plan';
import { copyMemories, readRecord, readStore, removeMemories, versionOf } from '@memfleet/store';
import type { UndoPlan } from './reverse.ts';
import { editOf } from './store-edit.ts';

/**
 * An undo leaves some stores alone, because their agents have moved. This handles the memories that the apply moved
 * into or out of them.
 */
export function settleKeptStores(plan: UndoPlan, storesInUse: () => string[]): UndoPlan {
  if (plan.keptStores.length === 0) return plan;
  const draft = new Draft(diskView(), plan.root);
  draft.include(plan);
  for (const dir of plan.keptStores) takeBackWhatLeft(draft, plan, dir);
  for (const dir of plan.keptStores) if (storesInUse().includes(dir)) keepWhatCame(draft, dir);
  const { changes, bookkeeping = [] } = draft.finish();
  return { ...plan, changes: [...changes, ...bookkeeping] };
}

/**
 * Copies back the memories that the apply moved out of a kept store, since the undo empties the stores that they went
 * to.
 */
function takeBackWhatLeft(draft: Draft, { journal }: UndoPlan, dir: string): void {
  const changes = journal.changes.filter(({ path }) => isInside(dir, path));
  const { original, applied } = editOf(diskView(), dir, changes);
  const stayed = new Set(readStore(applied, dir).memories.map(({ id }) => id));
  const before = readStore(original, dir);
  copyMemories(
    draft,
    before,
    before.memories.filter(({ id }) => !stayed.has(id)),
    dir,
  );
}

/**
 * A renamed agent still uses its store. So memories that were moved into it are not restored to the store that the
 * other agents read.
 */
function keepWhatCame(draft: Draft, dir: string): void {
  const disk = diskView();
  for (const [source, { given }] of readRecord(disk, dir)?.sources ?? []) {
    const moved = new Set([...given.values()].flatMap(({ isMoved, sent }) => (isMoved ? sent : [])));
    const present = new Set(readStore(disk, source).memories.map(({ id }) => id));
    const after = readStore(draft.files, source);
    removeMemories(
      draft,
      after,
      after.memories.filter((memory) => !present.has(memory.id) && moved.has(versionOf(after, memory))),
    );
  }
}
