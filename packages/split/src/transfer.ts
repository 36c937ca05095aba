import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { firstFreeName, readExactText } from '@memfleet/files';
import { type Draft, sameBytes } from '@memfleet/plan';
import { appended, entriesText, indexWithout, lineFor, withLinksTo } from './index-text.ts';
import { noteOf } from './notes.ts';
import { maskFor } from './privacy.ts';
import { type Memory, readStore, type Store } from './store.ts';

export interface Copied {
  /** The files whose names were taken, and the names that they got. */
  renamed: Map<string, string>;
}

/** Copies memories into another store, files and index entries. It overwrites nothing and repeats nothing.
 * `source` is where `from` was read, if not in the draft. */
export function copyMemories(
  draft: Draft,
  from: Store,
  memories: Memory[],
  toDir: string,
  { indexEveryFile = false, source = draft.files } = {},
): Copied {
  const { files } = draft;
  const renamed = new Map<string, string>();
  if (memories.length === 0) return { renamed };
  const existing = readStore(files, toDir);
  const incoming = new Set(memories.map(({ file }) => file));

  for (const { file } of memories) {
    const [bytes, stat] = file ? [source.read(join(from.dir, file)), source.stat(join(from.dir, file))] : [];
    if (!file || !bytes || !stat) continue;
    const isFree = (name: string) =>
      !files.isLink(join(toDir, name)) &&
      (!files.stat(join(toDir, name)) || sameBytes(files.read(join(toDir, name)), bytes));
    const name = firstFreeName(file, (other) => isFree(other) && (other === file || !incoming.has(other)));
    if (name !== file) renamed.set(file, name);
    const mask = maskFor(source, join(from.dir, file), join(toDir, name));
    draft.write(join(toDir, name), bytes, { mode: stat.mode, mask, mtimeMs: stat.mtimeMs, private: true });
  }

  const comparable = (heading: string | undefined, text: string, hasFile: boolean) =>
    `${hasFile ? '' : heading}\n${text.replaceAll('\r', '')}`;
  const present = new Set(
    existing.memories.flatMap(({ entries, file }) =>
      entries.map(({ passage, text }) => comparable(passage.parent?.text, text, Boolean(file))),
    ),
  );
  const entries = memories.flatMap(({ entries, file }) =>
    entries.filter(
      (entry) =>
        !present.has(comparable(entry.passage.parent?.text, withLinksTo(entry, renamed), Boolean(file))),
    ),
  );
  // A file that only another memory's entry linked to would otherwise drop out of sight.
  const linked = new Set([
    ...entries.flatMap(({ links }) => links.map(({ file }) => file)),
    ...existing.memories.filter(({ isIndexed }) => isIndexed).map(({ file }) => file),
  ]);
  const lines = memories.flatMap((memory) => {
    const name = memory.file && (renamed.get(memory.file) ?? memory.file);
    const needsLine =
      name && memory.entries.length === 0 && (memory.isIndexed || indexEveryFile) && !linked.has(name);
    return needsLine ? [lineFor(name, noteOf(source, from, memory))] : [];
  });
  addToIndex(draft, from.dir, toDir, [entriesText(from, entries, renamed), lines.join('\n')]);
  return { renamed };
}

function addToIndex(draft: Draft, fromDir: string, toDir: string, additions: string[]): void {
  const { files } = draft;
  const [source, path] = [join(fromDir, INDEX_NAME), join(toDir, INDEX_NAME)];
  const before = readExactText(files, path) ?? '';
  const text = additions.reduce(appended, before);
  if (text !== before)
    draft.write(path, text, {
      mode: files.stat(source)?.mode,
      mask: maskFor(files, source, path),
      private: true,
    });
}

/** Takes memories out of their store. A file that stays, and that only their entries linked to, gets a line. */
export function removeMemories(draft: Draft, store: Store, memories: Memory[]): void {
  const leaving = new Set(memories);
  const staying = store.memories.filter((memory) => !leaving.has(memory));
  const linked = new Set(
    staying.flatMap(({ entries }) => entries.flatMap(({ links }) => links.map(({ file }) => file))),
  );
  const lines = staying.flatMap((memory) =>
    memory.file && memory.isIndexed && !linked.has(memory.file)
      ? [lineFor(memory.file, noteOf(draft.files, store, memory))]
      : [],
  );
  const index = appended(
    indexWithout(
      store,
      memories.flatMap(({ entries }) => entries),
    ),
    lines.join('\n'),
  );
  if (index !== store.indexText) draft.write(join(store.dir, INDEX_NAME), index);
  for (const { file } of memories) if (file) draft.remove(join(store.dir, file));
}
