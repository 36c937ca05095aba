import { posix } from 'node:path';
import { wordsOf } from '@memfleet/base/files';
import { fileOfLine, isEntryList, linesOf } from '@memfleet/history/merge';
import type { Blobs } from '../git/blobs.ts';
import { changedNames, type StoreTree } from '../git/trees.ts';
import { maskedBlobs, pathsWithCredentials } from './masked.ts';

/** A line of a list of entries. */
interface Line {
  list: string;
  /** The line as it may go into the history, with stars for any credential. */
  text: string;
  file: string | undefined;
  hasCredential: boolean;
}

/** A line that only the disk or only the history has. `anchor` identifies the nearest line above it that both have. */
type Changed = Line & { anchor: string };

/**
 * The store as it may go into the history. A file with a credential stays at its earlier version. So does an index line
 * that has a credential, or that links to a file which the history will lack. Anything with no earlier version is left
 * out.
 */
export async function withoutCredentials(
  disk: StoreTree,
  base: StoreTree,
  blobs: Blobs,
): Promise<{ tree: StoreTree; heldBack: string[]; heldDeletions: string[] }> {
  const fresh = [...disk].filter(([name, id]) => base.get(name) !== id);
  const masked = maskedBlobs(
    fresh.map(([, id]) => id),
    blobs,
  );
  const badNames = pathsWithCredentials(fresh.map(([name]) => name));
  if (masked.size + badNames.length === 0) return { tree: disk, heldBack: [], heldDeletions: [] };

  const changed = changedNames(base, disk);
  const earlierIds = changed.flatMap((name) => base.get(name) ?? []);
  await blobs.load(earlierIds);
  // An old history may have credentials that were not recognised then. No new version may repeat them.
  for (const [id, clean] of maskedBlobs(earlierIds, blobs)) masked.set(id, clean);

  const lists = changed.filter(
    (name) =>
      !badNames.includes(name) && isEntryList(name, (disk.get(name) ?? base.get(name)) as string, blobs),
  );
  const heldBack = fresh
    .filter(([name, id]) => masked.has(id) || badNames.includes(name))
    .map(([name]) => name);
  const tree = new Map(disk);
  const putBack = (name: string) => {
    const earlier = base.get(name);
    if (earlier) tree.set(name, earlier);
    else tree.delete(name);
  };
  for (const name of heldBack) if (!lists.includes(name)) putBack(name);

  const [before, now] = [base, disk].map((side) =>
    lists.flatMap((list) => {
      const id = side.get(list) ?? '';
      const real = linesOf(blobs.text(id));
      return linesOf(blobs.text(masked.get(id) ?? id)).map(
        (text, at): Line => ({ list, text, file: fileOfLine(text, list), hasCredential: text !== real[at] }),
      );
    }),
  ) as [Line[], Line[]];
  const [gone, added] = [changedIn(before, now), changedIn(now, before)];
  const isHeld = ({ hasCredential, file = '' }: Line) => hasCredential || (disk.has(file) && !tree.has(file));
  const held = new Set([...added.keys()].filter(isHeld));
  const earlierOf = earlierLines([...gone.values()], added, held);

  // A file that was renamed as it got its credential stays under its old name, with its old line.
  for (const { file } of earlierOf.values()) if (file && !tree.has(file)) putBack(file);
  for (const list of lists.filter((name) => disk.has(name))) {
    const lines = now.filter((line) => line.list === list);
    const texts = lines.map((line) =>
      held.has(line)
        ? (earlierOf
            .get(line)
            ?.text.trimEnd()
            .concat(/\r?\n$/.exec(line.text)?.[0] ?? '') ?? '')
        : line.text,
    );
    tree.set(list, blobs.add(texts.join('')));
  }
  return { tree, heldBack, heldDeletions: [...tree.keys()].filter((name) => !disk.has(name)) };
}

function changedIn(lines: Line[], others: Line[]): Map<Line, Changed> {
  const keyOf = ({ list, text }: Line) => `${list}\0${text.trimEnd()}`;
  const inOthers = new Set(others.map(keyOf));
  const changed = new Map<Line, Changed>();
  let above: Line | undefined;
  for (const line of lines.filter(({ text }) => text.trim()))
    if (inOthers.has(keyOf(line))) above = line;
    else changed.set(line, { ...line, anchor: above?.list === line.list ? keyOf(above) : line.list });
  return changed;
}

function isReworded(old: Line, line: Line): boolean {
  const [words, newWords] = [old, line].map(({ text }) => wordsOf(text.toLowerCase())) as [
    string[],
    string[],
  ];
  return words.filter((word) => newWords.includes(word)).length * 2 > words.length;
}

/** Signs that a line replaced an old line, surest first. A wrong guess only delays a deletion. */
const SIGNS: ((old: Changed, line: Changed) => boolean)[] = [
  (old, line) => line.text.trimEnd() === old.text.trimEnd(),
  (old, line) => old.file !== undefined && old.file === line.file,
  (old, line) => line.text.includes(old.text.replace(/[\s.]{1,4}$/, '')),
  isReworded,
  (old, line) => old.anchor === line.anchor,
];

/** For each line that is held back, the line that it took the place of. */
function earlierLines(gone: Changed[], added: Map<Line, Changed>, held: Set<Line>): Map<Line, Changed> {
  const free = new Set(gone);
  const earlier = new Map<Line, Changed>();
  const pairUp = (lines: Line[], isSame: (typeof SIGNS)[number]) => {
    for (const line of lines.filter((one) => !earlier.has(one)))
      for (const old of free) {
        // Links are relative to their list.
        if (posix.dirname(old.list) !== posix.dirname(line.list) || !isSame(old, added.get(line) as Changed))
          continue;
        earlier.set(line, old);
        free.delete(old);
        break;
      }
  };
  const clean = held.size > 0 ? [...added.keys()].filter((line) => !held.has(line)) : [];
  for (const sign of SIGNS) {
    pairUp([...held], sign);
    // An old line that was replaced by a line with no credential cannot be matched again.
    pairUp(clean, sign);
  }
  return new Map([...earlier].filter(([line]) => held.has(line)));
}
