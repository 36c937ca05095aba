import { excerpt, groupBy, isInside, plural, portablePath } from '@memfleet/base/files';
import {
  type EntryText,
  entriesIn,
  fileOfLine,
  holdsEntries,
  rewordings,
  withoutMarks,
} from '@memfleet/history/merge';
import type { Change } from '@memfleet/history/plan';
import { isUnsortedCopy, withoutConflict } from '@memfleet/model/store';
import type { Blobs } from './git/blobs.ts';
import { changedNames, type StoreTree } from './git/trees.ts';

/** What became of one memory between two versions of its store. */
export interface MemoryChange {
  change: 'came' | 'changed' | 'went';
  /** Undefined for an entry that has no file. */
  file: string | undefined;
  /** `bytes` and `entry` are set only if that part changed: to the new version, or to the old after a deletion. */
  bytes?: Uint8Array;
  entry?: EntryText;
  /** Set on an entry with no file that was replaced by a rewording. */
  isReworded?: boolean;
  /** The entry that `entry` is a rewording of. */
  former?: EntryText;
  /** Its words also stood under another heading or lead-in, so only `placeOf` tells it apart. */
  hasTwin?: boolean;
}

/** Identifies the memory that a change is about. */
export const idOf = ({ file, entry }: Pick<MemoryChange, 'file' | 'entry'>): string =>
  file ?? `\0${keyOf(entry as EntryText)}`;

export const wordingOf = (text: string): string =>
  text.replace(/^(?:[-*+]|\d+[.)]) +/, '').replace(/\[([^\]]*)\]\([^()]*\)/g, '$1');

export const titleOf = ({ file, entry }: Pick<MemoryChange, 'file' | 'entry'>): string =>
  excerpt(entry ? wordingOf(withoutConflict(entry.text)) : (file ?? ''), 200);

const wordsOf = ({ text }: EntryText) => withoutMarks(text).trim();

/** It leaves out lead-ins, since commits name a forgotten memory by a hash of this key. */
const keyOf = ({ text, context }: EntryText) =>
  `${text.includes('](') ? '' : context.findLast((above) => /^[#|]/.test(above))}\0${withoutMarks(text).trim()}`;

/** An entry's words, with its heading and its lead-ins. */
export const placeOf = (entry: EntryText): string =>
  [keyOf(entry), ...entry.context.filter((above) => /^[^#|]/.test(above))].join('\0');

/** @internal The blobs of the changed files must be loaded. An entry that was only folded or unfolded has not changed. */
export function changesBetween(before: StoreTree, after: StoreTree, blobs: Blobs): MemoryChange[] {
  const names = changedNames(before, after).filter((name) => !isUnsortedCopy(name));
  const lists = new Set(
    names.filter((name) => holdsEntries(name, blobs.text(after.get(name) ?? before.get(name)))),
  );
  const sides = [before, after].map((tree) =>
    [...lists].flatMap((name) => entriesIn(blobs.text(tree.get(name)))),
  );
  const twins = new Set(
    sides.flatMap((entries) =>
      [...groupBy(entries, wordsOf)].flatMap(([words, own]) =>
        !words.includes('](') && own.length > 1 && new Set(own.map(placeOf)).size > 1 ? words : [],
      ),
    ),
  );
  const [old, fresh] = sides.map(
    (entries) =>
      new Map(entries.map((entry) => [(twins.has(wordsOf(entry)) ? placeOf : keyOf)(entry), entry])),
  ) as [Map<string, EntryText>, Map<string, EntryText>];

  const changes = new Map<string, MemoryChange>();
  for (const file of names.filter((name) => !lists.has(name))) {
    const change = after.has(file) ? (before.has(file) ? 'changed' : 'came') : 'went';
    changes.set(file, { change, file, bytes: blobs.bytes(after.get(file) ?? before.get(file)) });
  }
  const note = (change: 'came' | 'went', own: Map<string, EntryText>, other: Map<string, EntryText>) => {
    for (const [key, entry] of own) {
      const twin = other.get(key);
      // The same entry may have gained or lost a mark.
      if (twin && (change === 'went' || twin.text.trim() === entry.text.trim())) continue;
      const linked = fileOfLine(entry.text, '');
      const file = linked?.endsWith('.md') ? linked : undefined;
      if (file && (lists.has(file) || file.endsWith('/MEMORY.md'))) continue;
      const id = file ?? `\0${key}`;
      const known = changes.get(id);
      // A line that is removed while its file stays still counts as gone, since nothing leads to the file.
      const kind = twin || (file && (change === 'came' || known?.change === 'changed')) ? 'changed' : change;
      changes.set(id, {
        file,
        ...known,
        entry,
        former: known?.entry,
        hasTwin: twins.has(wordsOf(entry)),
        change: known?.bytes && known.change !== 'changed' ? known.change : kind,
      });
    }
  };
  note('went', old, fresh);
  note('came', fresh, old);
  return withRewordings([...changes.values()]);
}

function withRewordings(changes: MemoryChange[]): MemoryChange[] {
  const [went = [], came = []] = ['went', 'came'].map((kind) =>
    changes.flatMap((own) =>
      !own.file && own.change === kind ? [{ own, wording: withoutMarks(own.entry?.text ?? '') }] : [],
    ),
  );
  for (const [old, successor] of rewordings(went, came)) {
    successor.own.change = 'changed';
    successor.own.former = old.own.entry;
    old.own.isReworded = true;
  }
  return changes;
}

/**
 * @internal Describes the changed files that `changes` does not explain, such as lists whose entries a tidy has moved.
 */
export function rearrangements(before: StoreTree, after: StoreTree, changes: MemoryChange[], blobs: Blobs) {
  const told = new Set(changes.map(({ file }) => file));
  const others = new Set(
    changes.flatMap(({ entry, former }) => [entry, former].flatMap((one) => (one ? keyOf(one) : []))),
  );
  return changedNames(before, after).flatMap((file) => {
    if (told.has(file)) return [];
    const [old = [], fresh = []] = [before, after].map((tree) => {
      const text = blobs.text(tree.get(file));
      return holdsEntries(file, text) ? entriesIn(text).map(keyOf) : [];
    });
    const countOf = (own: string[], other: Set<string>) =>
      own.filter((key) => !other.has(key) && !others.has(key)).length;
    const [out, into] = [countOf(old, new Set(fresh)), countOf(fresh, new Set(old))];
    if (out + into === 0 && [...old, ...fresh].some((key) => others.has(key))) return [];
    const moves = [
      out > 0 && `loses ${plural(out, 'line')}`,
      into > 0 && `gains ${plural(into, 'line')}`,
    ].filter(Boolean);
    const change = after.has(file) ? (before.has(file) ? 'changed' : 'came') : 'went';
    const title = moves.length > 0 ? `Entries move between lists: this one ${moves.join(' and ')}` : file;
    return [{ change, file, title } as const];
  });
}

/** @internal The files of one store that a journal changed, as they were before it and after it. */
export function treesInJournal(changes: Change[], dir: string, blobs: Blobs): [StoreTree, StoreTree] {
  const treeOf = (side: 'before' | 'after'): StoreTree =>
    new Map(
      changes.flatMap(({ path, [side]: state }) =>
        state && isInside(dir, path) ? [[portablePath(dir, path), blobs.add(state.bytes)]] : [],
      ),
    );
  return [treeOf('before'), treeOf('after')];
}
