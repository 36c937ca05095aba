import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { decode, groupBy, memoizeWeakly, readExactText, readText, sha256 } from '@memfleet/files';
import { type Fleet, storesOf } from '@memfleet/model';
import { type Draft, sameBytes } from '@memfleet/plan';
import {
  isNote,
  lineFor,
  listStore,
  noteFrom,
  openStore,
  outlineIndex,
  pathInStore,
  withoutPin,
  withPassagesAdded,
} from '@memfleet/store';
import { fileOfLine, holdsEntries, linesOf } from '../entries.ts';
import type { HistoryEvent } from './history.ts';

const plain = (text: string) => withoutPin(text).replace(/\s+/g, ' ').trim();

/** What the fleet's stores hold now. */
const presentIn = memoizeWeakly((fleet: Fleet) => {
  const { files } = fleet;
  const [lines, contents, linked] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const { dir } of storesOf(fleet))
    for (const name of [INDEX_NAME, ...listStore(files, dir).names.filter(isNote)]) {
      const text = readText(files, pathInStore(dir, name)) ?? '';
      const isList = holdsEntries(name, text);
      if (!isList) contents.add(sha256(text));
      for (const line of isList ? linesOf(text) : []) {
        lines.add(plain(line));
        linked.add(pathInStore(dir, fileOfLine(line, name) ?? ''));
      }
    }
  return { lines, contents, linked };
});

/** Whether a memory is gone, or has lost its line. One that is in another store, or under another name, has only moved. */
export function isMissing(
  fleet: Fleet,
  dir: string,
  { file, bytes, entry, isReworded }: HistoryEvent,
): boolean {
  const { lines, contents, linked } = presentIn(fleet);
  if (!file) return !isReworded && !linesOf(entry?.text ?? '').every((line) => lines.has(plain(line)));
  const path = pathInStore(dir, file);
  if (fleet.files.stat(path)) return entry !== undefined && !linked.has(path);
  return bytes !== undefined && !contents.has(sha256(decode(bytes)));
}

/** Whether the store has this very version. */
export function hasVersion(fleet: Fleet, dir: string, version: HistoryEvent): boolean {
  const { file, bytes } = version;
  if (isMissing(fleet, dir, { ...version, isReworded: false })) return false;
  const present = file && fleet.files.read(pathInStore(dir, file));
  return !present || !bytes || sameBytes(present, bytes);
}

/**
 * Writes these versions, each with an index line under its old heading. An existing file is overwritten only if
 * `replaces` is set.
 */
export function putBack(
  draft: Draft,
  fleet: Fleet,
  dir: string,
  versions: HistoryEvent[],
  replaces: boolean,
): void {
  const { linked } = presentIn(fleet);
  openStore(draft, dir);
  const entries = versions.flatMap(({ file, bytes, entry, time }) => {
    const path = file && pathInStore(dir, file);
    if (path && bytes && (replaces || !fleet.files.stat(path)))
      draft.write(path, bytes, { private: true, mtimeMs: time });
    if (path && linked.has(path)) return [];
    return entry ?? { text: lineFor(file ?? '', bytes && noteFrom(decode(bytes))), context: [] };
  });
  if (entries.length === 0) return;

  const outlined = (indexText: string) => ({ indexText, passages: outlineIndex(indexText) });
  const path = join(dir, INDEX_NAME);
  let index = readExactText(draft.files, path) ?? '';
  for (const [context, own] of groupBy(entries, (entry) => entry.context.join('\n\n'))) {
    const body = own
      .map(({ text }) => text)
      .join(own.every(({ text }) => /^[-*+|]/.test(text)) ? '\n' : '\n\n');
    const from = outlined(`${context}${context.endsWith('|') ? '\n' : '\n\n'}${body}`);
    const parents = new Set(from.passages.map(({ parent }) => parent));
    index = withPassagesAdded(
      outlined(index),
      [{ from, passages: from.passages.filter((passage) => !parents.has(passage)) }],
      'end',
    );
  }
  draft.write(path, index, { private: true });
}
