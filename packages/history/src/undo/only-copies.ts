import { join } from 'node:path';
import { type FileView, memoize, plural, unique } from '@memfleet/base/files';
import { keyOfStore, mainRootOf } from '@memfleet/model';
import { projectKey } from '@memfleet/model/claude-code';
import {
  memoryIdsIn,
  readRecordUnlessDamaged,
  readStore,
  removeMoved,
  STORE_EDIT,
  UNSORTED_FOLDER,
  unfold,
} from '@memfleet/model/store';
import { Draft, type Journal, type Note, Overlay, viewBefore } from '../plan/index.ts';

/**
 * A split only copies from a store that it does not own, as with `--from`. If that store has lost a memory since, the
 * copy is the only one. This takes such copies out of the journal, so that the undo treats them as saved since.
 */
export function withoutOnlyCopies(
  journal: Journal,
  root: string,
  disk: FileView,
): { journal: Journal; notes: Note[] } {
  const applied = new Overlay(disk, journal.changes);
  const edited = journal.operations?.flatMap(({ kind, path }) => (kind === STORE_EDIT ? path : [])) ?? [];
  const ownKey = projectKey(mainRootOf({ files: disk, root }));
  const idsIn = memoize((dir: string) => memoryIdsIn(readStore(disk, dir)));
  const draft = new Draft(applied, root);
  const original = viewBefore(disk, journal.changes);

  const spared = edited.flatMap((dir) => {
    const [earlier, sources = []] = [original, applied].map(
      (files) => readRecordUnlessDamaged(files, dir)?.sources,
    );
    const folders = [['given', dir] as const, ['unsorted', join(dir, UNSORTED_FOLDER)] as const];
    return [...sources]
      .filter(([source]) => !edited.includes(source) && keyOfStore(source) !== ownKey)
      .flatMap(([source, receipts]) =>
        folders.flatMap(([kind, folder]) => {
          const lost = [...receipts[kind]].flatMap(([id, { as = id }]) =>
            earlier?.get(source)?.[kind].has(id) || idsIn(source).has(id) ? [] : as,
          );
          return lost.length > 0 ? takeOut(draft, folder, new Set(lost)).map((id) => ({ source, id })) : [];
        }),
      );
  });
  const rewritten = new Map(draft.finish().changes.map(({ path, after }) => [path, after]));
  if (!journal.changes.some(({ path }) => rewritten.has(path))) return { journal, notes: [] };

  const changes = journal.changes.flatMap((change) => {
    if (!rewritten.has(change.path)) return change;
    const after = rewritten.get(change.path);
    return after ? { ...change, after } : [];
  });
  const notes = unique(spared.map(({ source }) => source)).map((source): Note => {
    const count = unique(spared.flatMap((one) => (one.source === source ? one.id : []))).length;
    const message = `${source} no longer has ${plural(count, 'memory', 'memories')} that came from it. The copies count as saved since, and are kept.`;
    return { level: 'info', message };
  });
  return { journal: { ...journal, changes }, notes };
}

function takeOut(draft: Draft, dir: string, ids: Set<string>): string[] {
  unfold(draft, dir, ({ memory }) => ids.has(memory.id));
  const store = readStore(draft.files, dir);
  const memories = store.memories.filter(({ id }) => ids.has(id));
  removeMoved(draft, store, memories);
  return memories.map(({ id }) => id);
}
