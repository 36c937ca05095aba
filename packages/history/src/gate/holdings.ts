import { posix } from 'node:path';
import { decode, type FileView, memoizeWeakly, sha256 } from '@memfleet/base/files';
import { readVisible } from '@memfleet/base/markdown';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  capIndex,
  isUnsortedLine,
  linksIn,
  listStore,
  pathInStore,
  relinked,
  resolverFor,
} from '@memfleet/model/store';
import { holdsEntries, pathLinksIn, withoutMarks } from '../merge/entries.ts';

/** How an index arrives. `raw` is a subagent's, which loads with its comments. `hook` prints it with no cap. */
export type Delivery = 'client' | 'raw' | 'hook';

/** What a store holds. Each memory is known by its text, so that it is the same memory in any store and under any name. */
export interface Holdings {
  /** The memories that a reader can reach from the loaded index, with their titles. */
  reached: Map<string, string>;
  /** The wording of the lines that lead a reader to a file. Such a line is a memory itself only while its file is missing. */
  entries: Set<string>;
  /** The memories that a reader could reach if the index had no cap, and cannot reach with it. */
  cut: Set<string>;
  /** Every memory and index line in the store, reachable or not. */
  held: Set<string>;
}

const withoutTargets = (text: string) =>
  /\]\(|\]:|\[\[|\.md/.test(text) ? relinked(text, linksIn(text), () => '') : text;

const keyOfFile = memoizeWeakly((bytes: Uint8Array) => sha256(withoutTargets(decode(bytes))));

/** Undefined for a line that is not a memory: a heading, a divider, or the link to the unsorted copies. */
function keyOfLine(line: string): string | undefined {
  const words = withoutMarks(line)
    .replace(/^\s*(?:(?:[-*+]|\d+[.)]) +)?/, '')
    .trimEnd();
  const isMemory = /[\p{L}\p{N}]/u.test(words) && !/^#{1,6} /.test(words) && !isUnsortedLine(words);
  return isMemory ? withoutTargets(words) : undefined;
}

export function holdingsOf(files: FileView, dir: string, delivery: Delivery): Holdings {
  const { names } = listStore(files, dir);
  const resolve = resolverFor(files, dir, names);
  const holdings: Holdings = { reached: new Map(), entries: new Set(), cut: new Set(), held: new Set() };
  const [lists, notes] = [new Map<string, string>(), new Map<string, string>()];
  for (const name of [INDEX_NAME, ...names]) {
    const bytes = files.read(pathInStore(dir, name));
    const text = bytes && name.endsWith('.md') ? decode(bytes) : undefined;
    if (text !== undefined && holdsEntries(name, text)) lists.set(name, text);
    else if (bytes) notes.set(name, keyOfFile(bytes));
  }

  const listed = new Set<string>();
  const linesOf = new Map(
    [...lists].map(([name, text]) => {
      const lines = readVisible(text)
        .split('\n')
        .map((line) => ({
          line: line.trim(),
          key: keyOfLine(line),
          targets: pathLinksIn(line).flatMap((link) => resolve(link, name)?.file ?? []),
        }));
      for (const { key, targets } of lines) {
        if (key) holdings.held.add(key);
        if (key && targets.length === 0) holdings.cut.add(key);
        for (const target of targets) listed.add(target);
      }
      return [name, lines];
    }),
  );

  const index = lists.get(INDEX_NAME) ?? '';
  const { loaded } = capIndex(delivery === 'raw' ? index.trim() : readVisible(index));
  const loadedLines = new Set(loaded.split('\n').map((line) => line.trim()));
  // A file that no index line links to counts as reached, since the cap makes it no harder to find.
  const reached = new Set([INDEX_NAME, ...names.filter((name) => !listed.has(name))]);
  for (const name of reached)
    for (const { line, key, targets } of linesOf.get(name) ?? []) {
      if (name === INDEX_NAME && delivery !== 'hook' && !loadedLines.has(line)) continue;
      if (key && targets.length === 0) holdings.reached.set(key, line.replace(/^[-*+] +/, ''));
      else if (key) holdings.entries.add(key);
      for (const target of targets) reached.add(target);
    }
  for (const [name, key] of notes) {
    holdings.held.add(key);
    if (reached.has(name)) holdings.reached.set(key, posix.basename(name));
    else holdings.cut.add(key);
  }
  for (const key of holdings.reached.keys()) holdings.cut.delete(key);
  return holdings;
}
