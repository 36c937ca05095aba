import { portablePath } from '@memfleet/base/files';
import { Draft, Overlay } from '@memfleet/history/plan';
import { type Fleet, foldOptionsFor } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { foldIndex, fullnessOf, hasFoldLine, pathInStore, renewFoldLines } from '@memfleet/model/store';
import type { AgeOf } from './ages.ts';
import type { Blobs } from './git/blobs.ts';
import { changedNames, isSameTree, type StoreTree } from './git/trees.ts';
import type { SyncedStore } from './stores.ts';

/** A merged store with its index folded, if that would not load whole, and with a true line for each fold. It is done before the push, so that only one machine folds. */
export async function foldedToFit(
  fleet: Fleet,
  { store, disk }: { store: SyncedStore; disk: StoreTree },
  { merged, sides }: { merged: StoreTree; sides: StoreTree[] },
  { blobs, ageOf }: { blobs: Blobs; ageOf: AgeOf },
): Promise<StoreTree> {
  const { dir, key } = store;
  if (sides.some((side) => isSameTree(side, merged))) return merged;
  const options = foldOptionsFor(fleet, store);
  const names = changedNames(disk, merged);
  await blobs.load(names.map((name) => merged.get(name)));
  const index = blobs.text(merged.get(INDEX_NAME));
  const isCut =
    sides.every((side) => side.get(INDEX_NAME) !== merged.get(INDEX_NAME)) && fullnessOf(index, options) > 1;
  if (!isCut && !hasFoldLine(index)) return merged;

  const arrived = names.map((name) => {
    const id = merged.get(name);
    const bytes = blobs.bytes(id);
    const after = bytes && { bytes, mode: 0o600, mtimeMs: ageOf(key, name, id) };
    return { path: pathInStore(dir, name), before: undefined, after, private: true };
  });
  const draft = new Draft(new Overlay(fleet.files, arrived), fleet.root);
  if (isCut) foldIndex(draft, dir, options);
  renewFoldLines(draft, dir);
  const fitted = new Map(merged);
  for (const { path, after } of draft.finish().changes) {
    if (after) fitted.set(portablePath(dir, path), blobs.add(after.bytes));
    else fitted.delete(portablePath(dir, path));
  }
  return fitted;
}
