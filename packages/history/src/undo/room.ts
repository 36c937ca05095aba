import { plural } from '@memfleet/base/files';
import { type Fleet, foldOptionsFor, showPath, storesOf } from '@memfleet/model';
import { foldIndex } from '@memfleet/model/store';
import { cutsOf, effectOf } from '../gate/effect.ts';
import { holdingsOf } from '../gate/holdings.ts';
import { Draft, viewBefore } from '../plan/index.ts';
import type { UndoPlan } from './reverse.ts';

/**
 * Folds an index if the restored entries would push others past its cap. Entries that were past the cap before the
 * apply cause no folding.
 */
export function withRoom(fleet: Fleet, undo: UndoPlan): UndoPlan {
  const effect = effectOf(fleet, undo);
  const cuts = cutsOf(effect);
  if (cuts.length === 0) return undo;
  const original = viewBefore(fleet.files, undo.journal.changes);
  const draft = new Draft(fleet.files, fleet.root);
  draft.include({ ...undo, summary: [] });
  for (const store of storesOf(effect.after).filter(({ dir }) => cuts.some((cut) => cut.store === dir))) {
    const { cut } = holdingsOf(original, store.dir, store.kind === 'subagent' ? 'raw' : 'client');
    if (cuts.every(({ store: dir, key }) => dir !== store.dir || cut.has(key))) continue;
    const { entries } = foldIndex(draft, store.dir, foldOptionsFor(fleet, store));
    draft.note(
      `The index of ${showPath(fleet, store.dir)} would pass its cap, so ${plural(entries.length, 'entry is', 'entries are')} folded.`,
    );
  }
  const { changes, bookkeeping = [], notes } = draft.finish();
  return { ...undo, changes: [...changes, ...bookkeeping], notes };
}
