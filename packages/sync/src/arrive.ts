import { decode, foldName, isInside, MemfleetError, selfAndAncestors } from '@memfleet/files';
import type { Fleet } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import { awaitsSplit, recordNewcomer } from '@memfleet/split';
import { openStore, pathInStore } from '@memfleet/store';
import type { Blobs } from './git/blobs.ts';
import { changedNames } from './git/trees.ts';
import type { LocalStore } from './reconcile.ts';

/** Writes plain, private files inside one store, and through no link. Gives the names that it could not write. */
export async function writeArrivals(
  draft: Draft,
  { store: { dir }, disk, wanted }: LocalStore,
  blobs: Blobs,
): Promise<string[]> {
  const names = changedNames(disk, wanted);
  if (names.length === 0) return [];
  await blobs.load(names.map((name) => wanted.get(name)));
  openStore(draft, dir);
  for (const name of names.filter((one) => !wanted.has(one))) draft.remove(pathInStore(dir, name));

  const taken = new Set([...disk.keys()].map(foldName));
  const ignoresCase = Boolean(
    draft.files.stat(
      selfAndAncestors(dir)
        .find((one) => draft.files.stat(one))
        ?.toUpperCase() ?? '',
    ),
  );
  return names.filter((name) => {
    const bytes = blobs.bytes(wanted.get(name));
    if (!bytes) return false;
    const path = pathInStore(dir, name);
    const isLinked = selfAndAncestors(path).some(
      (step) => step !== dir && isInside(dir, step) && draft.files.isLink(step),
    );
    const isTaken = !disk.has(name) && (draft.files.stat(path) || (ignoresCase && taken.has(foldName(name))));
    if (isLinked || isTaken) return true;
    taken.add(foldName(name));
    // The client tells a memory's age from its file.
    const mtimeMs =
      Date.parse(/^ *modified: *["']?([\w:.+-]+)/m.exec(decode(bytes.subarray(0, 2_000)))?.[1] ?? '') ||
      undefined;
    try {
      draft.write(path, bytes, { private: true, mtimeMs });
      return false;
    } catch (error) {
      if (error instanceof MemfleetError && error.code === 'in-the-way') return true;
      throw error;
    }
  });
}

/** Without a record, a later split would take these agents for unsplit, and give each a copy of the root's memories. */
export function recordOwners(draft: Draft, fleet: Fleet, locals: LocalStore[]): void {
  const root = locals.find(({ store }) => store.key === 'root');
  const hasOwnToSplit =
    root !== undefined && root.disk.size > 0 && changedNames(root.disk, root.wanted).length === 0;
  for (const { store, disk, wanted } of locals) {
    const [agent, ...others] = store.kind === 'agent' ? store.agents : [];
    if (
      !agent ||
      agent.isRoot ||
      others.length > 0 ||
      (hasOwnToSplit && changedNames(disk, wanted).length === 0)
    )
      continue;
    if (awaitsSplit(fleet, agent, store.dir)) recordNewcomer(draft, fleet, agent, store.dir);
  }
}
