import { excerpt, unique, wordsOf } from '@memfleet/files';
import { UNSORTED_FOLDER, withoutPin } from '@memfleet/store';
import { type EntryText, entriesIn, fileOfLine, holdsEntries } from './entries.ts';
import type { Blobs } from './git/blobs.ts';
import { changedNames, type StoreTree } from './git/trees.ts';

/** What became of one memory between two versions of its store. */
export interface MemoryChange {
  change: 'came' | 'changed' | 'went';
  /** Undefined for an entry that has no file. */
  file: string | undefined;
  /** Each of these is set only if that part changed. It is the new version, or the old one if the memory was deleted. */
  bytes?: Uint8Array;
  entry?: EntryText;
  /** Set on an entry with no file that went because a reworded one replaced it. */
  isReworded?: boolean;
}

/** Identifies the memory that a change is about. */
export const idOf = ({ file, entry }: Pick<MemoryChange, 'file' | 'entry'>): string =>
  file ?? `\0${keyOf(entry as EntryText)}`;

export const wordingOf = (text: string): string =>
  text.replace(/^(?:[-*+]|\d+[.)]) +/, '').replace(/\[([^\]]*)\]\([^()]*\)/g, '$1');

export const titleOf = ({ file, entry }: Pick<MemoryChange, 'file' | 'entry'>): string =>
  excerpt(entry ? wordingOf(entry.text) : (file ?? ''), 200);

const keyOf = ({ text, context }: EntryText) =>
  `${text.includes('](') ? '' : context.at(-1)}\0${withoutPin(text).trim()}`;

/** Past this many, pairing them up would take longer than it is worth. */
const MOST_COMPARED = 200;

/** @internal The blobs of the changed files must be loaded. An entry that was only folded or unfolded has not changed. */
export function changesBetween(before: StoreTree, after: StoreTree, blobs: Blobs): MemoryChange[] {
  const names = changedNames(before, after).filter((name) => !name.startsWith(`${UNSORTED_FOLDER}/`));
  const lists = new Set(
    names.filter((name) => holdsEntries(name, blobs.text(after.get(name) ?? before.get(name)))),
  );
  const [old, fresh] = [before, after].map(
    (tree) =>
      new Map(
        [...lists].flatMap((name) =>
          entriesIn(blobs.text(tree.get(name))).map((entry) => [keyOf(entry), entry] as const),
        ),
      ),
  ) as [Map<string, EntryText>, Map<string, EntryText>];

  const changes = new Map<string, MemoryChange>();
  for (const file of names.filter((name) => !lists.has(name))) {
    const change = after.has(file) ? (before.has(file) ? 'changed' : 'came') : 'went';
    changes.set(file, { change, file, bytes: blobs.bytes(after.get(file) ?? before.get(file)) });
  }
  const note = (change: 'came' | 'went', own: Map<string, EntryText>, other: Map<string, EntryText>) => {
    for (const [key, entry] of own) {
      const linked = other.has(key) ? undefined : fileOfLine(entry.text, '');
      const file = linked?.endsWith('.md') ? linked : undefined;
      if (other.has(key) || (file && (lists.has(file) || file.endsWith('/MEMORY.md')))) continue;
      const id = idOf({ file, entry });
      const known = changes.get(id);
      // A line that is removed while its file stays still counts as gone, since nothing leads to the file.
      const kind = file && (change === 'came' || known?.change === 'changed') ? 'changed' : change;
      changes.set(id, {
        file,
        ...known,
        entry,
        change: known?.bytes && known.change !== 'changed' ? known.change : kind,
      });
    }
  };
  note('went', old, fresh);
  note('came', fresh, old);
  return withRewordings([...changes.values()]);
}

/** An entry with no file has no id. A new one that shares half its words with a deleted one counts as a rewording. */
function withRewordings(changes: MemoryChange[]): MemoryChange[] {
  const [went = [], came = []] = ['went', 'came'].map((kind) =>
    changes.filter(({ file, change }) => !file && change === kind),
  );
  const wordsIn = ({ entry }: MemoryChange) => unique(wordsOf(entry?.text.toLowerCase() ?? ''));
  const waiting = new Map(came.slice(0, MOST_COMPARED).map((change) => [change, new Set(wordsIn(change))]));
  for (const old of went.slice(0, MOST_COMPARED)) {
    const words = wordsIn(old);
    const [successor] =
      [...waiting].find(([, own]) => words.filter((word) => own.has(word)).length * 2 > words.length) ?? [];
    if (!successor) continue;
    waiting.delete(successor);
    successor.change = 'changed';
    old.isReworded = true;
  }
  return changes;
}
