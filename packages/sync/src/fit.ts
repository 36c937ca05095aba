import { portablePath } from '@memfleet/base/files';
import { Draft, Overlay } from '@memfleet/history/plan';
import { type Fleet, foldOptionsFor } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { foldIndex, fullnessOf, pathInStore } from '@memfleet/model/store';
import type { AgeOf } from './ages.ts';
import type { Blobs } from './git/blobs.ts';
import { changedNames, type StoreTree } from './git/trees.ts';
import type { SyncedStore } from './stores.ts';

/** A merged store with its index folded, if that would not load whole. It is done before the push, so that only one machine folds. */
export async function foldedToFit(
  fleet: Fleet,
  { store, disk }: { store: SyncedStore; disk: StoreTree },
  merged: StoreTree,
  { blobs, ageOf }: { blobs: Blobs; ageOf: AgeOf },
): Promise<StoreTree> {
  const { dir, key } = store;
  const options = foldOptionsFor(fleet, store);
  const names = changedNames(disk, merged);
  await blobs.load(names.map((name) => merged.get(name)));
  if (fullnessOf(blobs.text(merged.get(INDEX_NAME)), options) <= 1) return merged;

  const arrived = names.map((name) => {
    const id = merged.get(name);
    const bytes = blobs.bytes(id);
    const after = bytes && { bytes, mode: 0o600, mtimeMs: ageOf(key, name, id) };
    return { path: pathInStore(dir, name), before: undefined, after, private: true };
  });
  const draft = new Draft(new Overlay(fleet.files, arrived), fleet.root);
  foldIndex(draft, dir, options);
  const folded = draft
    .finish()
    .changes.flatMap(({ path, after }) =>
      after ? [[portablePath(dir, path), blobs.add(after.bytes)] as const] : [],
    );
  return new Map([...merged, ...folded]);
}
