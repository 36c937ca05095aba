import { foldName, isInside, MemfleetError, selfAndAncestors } from '@memfleet/base/files';
import { DIR_EMPTIED, type Draft } from '@memfleet/history/plan';
import { openStore, pathInStore } from '@memfleet/model/store';
import { changedNames } from './git/trees.ts';
import { keepOutOfCommits } from './keep-private.ts';
import type { LocalStore } from './reconcile.ts';
import type { SyncWork } from './work.ts';

/**
 * Writes a store's incoming files as private regular files, never through a link. Returns the names that it cannot
 * write (`skipped`), and those that need another sync (`later`).
 */
export async function writeArrivals(
  draft: Draft,
  { store: { dir, key }, disk, wanted }: LocalStore,
  { fleet, repository: { blobs }, ageOf }: SyncWork,
): Promise<{ skipped: string[]; later: string[] }> {
  const names = changedNames(disk, wanted);
  if (names.length === 0) return { skipped: [], later: [] };
  await blobs.load(names.map((name) => wanted.get(name)));
  openStore(draft, dir);
  for (const name of names.filter((one) => !wanted.has(one))) draft.remove(pathInStore(dir, name));

  const arriving = names.filter((name) => wanted.has(name));
  keepOutOfCommits(
    draft,
    fleet,
    dir,
    arriving.map((name) => pathInStore(dir, name)),
  );
  // A plan creates before it removes, so replacing a file with a folder, or the reverse, takes two plans.
  const leaving = new Set(names.filter((name) => !wanted.has(name)).map((name) => pathInStore(dir, name)));
  const folders = new Set([...leaving].flatMap(selfAndAncestors));
  const later = arriving.filter((name) => {
    const path = pathInStore(dir, name);
    if (folders.has(path)) draft.record({ kind: DIR_EMPTIED, path });
    return folders.has(path) || selfAndAncestors(path).some((step) => leaving.has(step));
  });

  const taken = new Set([...disk.keys()].map(foldName));
  const ignoresCase = Boolean(
    draft.files.stat(
      selfAndAncestors(dir)
        .find((one) => draft.files.stat(one))
        ?.toUpperCase() ?? '',
    ),
  );
  const skipped = arriving.filter((name) => {
    if (later.includes(name)) return false;
    const path = pathInStore(dir, name);
    const isLinked = selfAndAncestors(path).some(
      (step) => step !== dir && isInside(dir, step) && draft.files.isLink(step),
    );
    const isTaken = !disk.has(name) && (draft.files.stat(path) || (ignoresCase && taken.has(foldName(name))));
    if (isLinked || isTaken) return true;
    taken.add(foldName(name));
    try {
      const id = wanted.get(name);
      draft.write(path, blobs.bytes(id) as Uint8Array, { private: true, mtimeMs: ageOf(key, name, id) });
      return false;
    } catch (error) {
      if (error instanceof MemfleetError && error.code === 'in-the-way') return true;
      throw error;
    }
  });
  return { skipped, later };
}
