import { INDEX_REMINDER } from '@memfleet/client';
import type { FileView } from '@memfleet/files';
import { Draft, Overlay, type Reversal } from '@memfleet/plan';
import { foldIndex, isFold, pathInStore, readFolds, readStore, unfold } from '@memfleet/store';
import type { StoreEdit } from './store-edit.ts';

/**
 * Whether the undo must first merge the folds back into the index. It must if a fold was edited since, or if links in
 * it have to follow a renamed file.
 */
export function needsUnfolding(
  reversal: Reversal,
  { dir, files, original, applied, renamed }: StoreEdit,
): boolean {
  const wasFold = (name: string) => [original, applied].some((view) => isFold({ files: view, dir }, name));
  return [...files].some(
    ([name, change]) => (renamed.size > 0 || reversal.wasEdited(change)) && wasFold(name),
  );
}

export function unfolded(files: FileView, dir: string): FileView {
  const draft = new Draft(files, dir);
  unfold(draft, dir);
  return new Overlay(files, draft.finish().changes);
}

/** Removes every fold. Their entries are about to go into the index. */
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
