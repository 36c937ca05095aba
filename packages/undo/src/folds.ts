import { INDEX_REMINDER } from '@memfleet/client';
import type { FileView } from '@memfleet/files';
import { Draft, Overlay, type Reversal } from '@memfleet/plan';
import { foldIndex, isFold, pathInStore, readFolds, readStore, unfold } from '@memfleet/store';
import type { StoreEdit } from './store-edit.ts';

// Once someone has edited a fold that the apply changed, its entries can be matched up only with all of them in one index.

export const hasEditedFold = (reversal: Reversal, { dir, files, applied }: StoreEdit): boolean =>
  [...files].some(([name, change]) => reversal.wasEdited(change) && isFold({ files: applied, dir }, name));

export function unfolded(files: FileView, dir: string): FileView {
  const draft = new Draft(files, dir);
  unfold(draft, dir);
  return new Overlay(files, draft.finish().changes);
}

/** Takes every fold away, whose entries the index is about to get. */
export function dropFolds(reversal: Reversal, { dir, files, original, applied }: StoreEdit): void {
  for (const view of [original, applied, reversal.disk])
    for (const { indexName } of readFolds(readStore(view, dir))) {
      files.delete(indexName);
      reversal.put(pathInStore(dir, indexName), undefined, true);
    }
}

/** An index that had folds before the apply needs them again. */
export function refold(reversal: Reversal, dir: string): void {
  const draft = new Draft(reversal.files, dir);
  foldIndex(draft, dir, { from: INDEX_REMINDER.from, loadsRaw: false, lastRead: () => undefined });
  for (const { path, after } of draft.finish().changes) reversal.put(path, after, true);
}
