import { join } from 'node:path';
import { type FileView, memoize, memoizeWeakly, plural, readExactText } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { contextOf, type Fleet, type FleetStore, hookBlocks } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  appended,
  isNote,
  lineFor,
  listStore,
  noteIn,
  openStore,
  pathInStore,
  unreachedNotes,
} from '@memfleet/model/store';
import { makeRoomIfCut } from '../room.ts';

/** The topic files of a store, by their path in it. */
export const notesIn = (files: FileView, dir: string): string[] => notesByDir(files)(dir);

const notesByDir = memoizeWeakly((files: FileView) =>
  memoize((dir: string) => listStore(files, dir).names.filter(isNote)),
);

/** The notes that neither the index nor a hook leads to. */
export function orphansIn(fleet: Fleet, { dir, agents, via }: FleetStore, files = fleet.files): string[] {
  // A draft's files change, so only the disk's listing is cached.
  const notes = files === fleet.files ? notesIn(files, dir) : listStore(files, dir).names.filter(isNote);
  if (notes.length === 0) return [];
  const contexts = agents.map((agent) => contextOf(fleet, agent));
  const printed = new Set(contexts.flatMap(({ hooks }) => hooks.flatMap(({ run }) => run?.printed ?? [])));
  const starts = notes.filter((name) => printed.has(pathInStore(dir, name)));
  const told = (via === 'hook' ? contexts.slice(0, 1) : [])
    .flatMap((context) => hookBlocks(context))
    .filter(({ hook }) => hook?.run?.printed.includes(join(dir, INDEX_NAME)));
  const intro = told.map(({ loaded }) => loaded).join('\n');
  return unreachedNotes(files, dir, notes, { starts, intro });
}

/** Gives each orphan a line, so that all are one link away and none depends on another. */
export function indexOrphans(draft: Draft, fleet: Fleet, store: FleetStore, except: string[] = []): void {
  const { dir, name } = store;
  const orphans = orphansIn(fleet, store, draft.files).filter((file) => !except.includes(file));
  if (orphans.length === 0) return;
  const path = join(dir, INDEX_NAME);
  const lines = orphans.map((file) => lineFor(file, noteIn(draft.files, dir, file)));
  openStore(draft, dir);
  draft.write(path, appended(readExactText(draft.files, path) ?? '', lines.join('\n')), { private: true });
  draft.say(`Give ${name}'s index a line for ${plural(orphans.length, 'file')} that nothing leads to.`);
}

/** Call this after taking memories out. A file that only they led to gets a line, or no agent would find it again. */
export function indexNewOrphans(draft: Draft, fleet: Fleet, store: FleetStore): void {
  indexOrphans(draft, fleet, store, orphansIn(fleet, store));
  makeRoomIfCut(draft, fleet, store);
}
