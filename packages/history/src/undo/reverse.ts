import { groupBy } from '@memfleet/base/files';
import { POINTER_EDIT } from '@memfleet/base/markdown';
import { type Sighting, STORE_EDIT } from '@memfleet/model/store';
import { operationsOf } from '../log/format-1.ts';
import {
  type Journal,
  type JournalEntry,
  JSON_EDIT,
  type Merge,
  type Operation,
  Reversal,
  type ReversalPlan,
} from '../plan/index.ts';
import { mergePointers } from './pointer-edits.ts';
import { reverseRenames } from './renames.ts';
import { mergeSettings } from './settings-edits.ts';
import { reverseStoreEdits } from './store-edits.ts';

export interface UndoPlan extends ReversalPlan {
  /** What the history held when this was planned: its newest journal, and the later ones that are undone too. */
  log?: { newest: string | undefined; along: JournalEntry[] };
  /** The stores that the undo takes out of their agents' settings. */
  released?: Sighting[];
}

/** How each kind of edit is taken out of a file that has changed since. */
const MERGES: Record<string, (operations: Operation[]) => Merge> = {
  [JSON_EDIT]: () => mergeSettings,
  [POINTER_EDIT]: mergePointers,
};

/** Reverses each of a journal's operations. Any other file gets its old bytes back, or a merge of its lines. */
export function planReversal(root: string, entry: JournalEntry, journal: Journal): UndoPlan {
  const reversal = new Reversal(root, entry, journal);
  const byKind = groupBy(operationsOf(journal), ({ kind }) => kind);
  reverseRenames(reversal);
  reverseStoreEdits(
    reversal,
    (byKind.get(STORE_EDIT) ?? []).map(({ path }) => path),
  );

  const changes = new Map(journal.changes.map((change) => [change.path, change]));
  for (const [kind, mergeOf] of Object.entries(MERGES)) {
    for (const [path, operations] of groupBy(byKind.get(kind) ?? [], (operation) => operation.path)) {
      const change = changes.get(path);
      if (change) reversal.takeBack(change, mergeOf(operations));
    }
  }
  return reversal.finish();
}
