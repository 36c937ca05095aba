import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { decode, type FileView, isInside } from '@memfleet/files';
import { contextOf, type Fleet, withFiles } from '@memfleet/model';
import { Draft, type Journal, Overlay, sameBytes, type UndoPlan } from '@memfleet/plan';
import { maskFor, wouldEnterRepo } from './privacy.ts';
import { readStore, type Store } from './store.ts';
import { copyMemories } from './transfer.ts';
import { UNSORTED_FOLDER } from './unsorted.ts';

/** Memories that an agent has saved in a store which the undo takes from it. */
export interface NewerMemories {
  agent: string;
  from: string;
  /** The store that it returns to. */
  to: string;
  ids: string[];
}

export interface MergeBack {
  newer: NewerMemories[];
  /** The undo, with those memories copied to where their agents will look. The originals stay. */
  plan: UndoPlan;
}

export function planMergeBack(fleet: Fleet, undo: UndoPlan): MergeBack {
  const applied = withFiles(fleet, new Overlay(fleet.files, undo.journal.changes));
  const undone = withFiles(fleet, new Overlay(fleet.files, undo.changes));
  const draft = new Draft(fleet.files, fleet.root);
  draft.include({ ...undo, summary: [] });

  const moves = fleet.agents.map((agent) => {
    const storeIn = (state: Fleet) => state.files.realPath(contextOf(state, agent).memory.dir);
    return { agent: agent.name, from: storeIn(applied), to: storeIn(undone) };
  });
  const isNewer = newnessIn(fleet.files, undo.journal);
  const stillUsed = new Set(moves.map(({ to }) => to));
  const newer = moves
    .filter(({ from, to }) => !stillUsed.has(from) && !wouldEnterRepo(fleet, from, to))
    .map((move) => {
      const stores = [move.from, join(move.from, UNSORTED_FOLDER)].map((dir) => readStore(fleet.files, dir));
      return { ...move, ids: stores.flatMap((store) => copyNewer(draft, store, isNewer, move.to)) };
    })
    .filter(({ ids }) => ids.length > 0);
  return { newer, plan: { ...undo, changes: draft.finish().changes } };
}

interface Newness {
  disk: FileView;
  /** The bytes that the apply left in a file. */
  applied(path: string): Uint8Array | undefined;
  file(path: string): boolean;
}

function newnessIn(files: FileView, { changes, time, newDirs }: Journal): Newness {
  const written = new Map(changes.map(({ path, after }) => [path, after?.bytes]));
  return {
    disk: files,
    applied: (path) => written.get(path),
    file: (path) =>
      written.has(path)
        ? !sameBytes(written.get(path), files.read(path))
        : newDirs.some((dir) => isInside(dir.path, path)) ||
          (files.stat(path)?.mtimeMs ?? 0) >= Date.parse(time),
  };
}

function copyNewer(draft: Draft, store: Store, isNewer: Newness, to: string): string[] {
  const index = join(store.dir, INDEX_NAME);
  const oldIndex = isNewer.file(index) ? decode(isNewer.applied(index) ?? new Uint8Array()) : store.indexText;
  const newer = store.memories
    .filter(({ file }) => !file?.startsWith(`${UNSORTED_FOLDER}/`))
    .map((memory) => ({ ...memory, entries: memory.entries.filter(({ text }) => !oldIndex.includes(text)) }))
    .filter(({ file, entries }) => entries.length > 0 || (file && isNewer.file(join(store.dir, file))));

  draft.allow(to);
  for (const file of newer.flatMap((memory) => memory.file ?? [])) {
    // An edited memory takes the place of its own earlier text. Any other file of that name stays.
    const [source, target] = [join(store.dir, file), join(to, file)];
    const [earlier, bytes] = [isNewer.applied(source), isNewer.disk.read(source)];
    if (earlier && bytes && sameBytes(earlier, draft.files.read(target)))
      draft.write(target, bytes, { mask: maskFor(isNewer.disk, source, target), private: true });
  }
  copyMemories(draft, store, newer, to, { source: isNewer.disk });
  return newer.map(({ id }) => id);
}
