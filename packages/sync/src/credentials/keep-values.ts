import { groupBy, unique } from '@memfleet/base/files';
import { isEntryList } from '@memfleet/history/merge';
import type { Blobs } from '../git/blobs.ts';
import { changedNames, type StoreTree } from '../git/trees.ts';
import { maskedBlobs } from './masked.ts';

type Trees = Record<'base' | 'ours' | 'theirs', StoreTree>;

/**
 * Merges the history onto the disk, which is `ours`. After a purge, the history has stars where the disk has a
 * credential. That counts as no change on either side: the credential stays until another machine edits or deletes its
 * memory.
 */
export async function keepingValues(
  trees: Trees,
  blobs: Blobs,
  merge: (trees: Trees) => Promise<StoreTree>,
): Promise<StoreTree> {
  const { base, ours, theirs } = trees;
  const names = unique([...changedNames(base, ours), ...changedNames(base, theirs)]);
  const masked = maskedBlobs(
    names.flatMap((name) => ours.get(name) ?? []),
    blobs,
  );
  if (masked.size === 0) return merge(trees);

  const files = [...ours].flatMap(([name, id]) => {
    const starred = masked.get(id);
    return starred
      ? [{ name, id, starred, lines: isEntryList(name, id, blobs) && realLines(id, starred, blobs) }]
      : [];
  });
  const replaced = (id: string, lines: Map<string, string>) =>
    blobs.add(blobs.text(id).replace(/[^\r\n]+/g, (line) => lines.get(line) ?? line));

  await blobs.load(files.map(({ name }) => base.get(name)));
  const asInHistory = new Map(ours);
  for (const { name, id, starred, lines } of files) {
    const agreed = new Set(blobs.text(base.get(name)).split(/\r?\n/));
    if (base.get(name) === starred) asInHistory.set(name, starred);
    else if (lines)
      asInHistory.set(
        name,
        replaced(
          id,
          new Map([...lines].flatMap(([stars, real]) => (agreed.has(stars) ? [[real, stars]] : []))),
        ),
      );
  }

  const merged = new Map(await merge({ ...trees, ours: asInHistory }));
  await blobs.load(files.map(({ name }) => merged.get(name)));
  for (const { name, id, starred, lines } of files) {
    const result = merged.get(name);
    if (result === starred) merged.set(name, id);
    else if (result && lines && isEntryList(name, result, blobs)) merged.set(name, replaced(result, lines));
  }
  return merged;
}

/** Maps each masked line to the real line with its credential. Lines that look the same once masked are left out. */
function realLines(id: string, starred: string, blobs: Blobs): Map<string, string> {
  const [real = [], stars = []] = [id, starred].map((one) => blobs.text(one).split(/\r?\n/));
  const alike = groupBy([...real.entries()], ([at]) => stars[at] as string);
  return new Map(
    [...alike].flatMap(([masked, [first, second]]) =>
      first && !second && first[1] !== masked ? [[masked, first[1]]] : [],
    ),
  );
}
