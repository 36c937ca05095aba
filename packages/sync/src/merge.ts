import { INDEX_NAME } from '@memfleet/client';
import { firstFreeName, foldName, unique } from '@memfleet/files';
import { MarkdownLimitError } from '@memfleet/markdown';
import { appended, lineFor, mergeEntries, noteFrom, pathFrom, relinked, withoutPin } from '@memfleet/store';
import { entriesIn, fileOfLine, isEntryList, linesOf, nameLinkedBy, pathLinksIn } from './entries.ts';
import type { Blobs } from './git/blobs.ts';
import { changedNames, isSameTree, type StoreTree } from './git/trees.ts';

const SIDES = ['base', 'ours', 'theirs'] as const;
type Side = (typeof SIDES)[number];

/** A file that both sides have written. Ours keeps the name. */
export interface Conflict {
  name: string;
  copy: string;
}

export interface Merged {
  tree: StoreTree;
  conflicts: Conflict[];
}

/** The files of entries that either side has changed, as each side has them. */
type Lists = Map<string, Record<Side, string>>;

const plain = (line: string) => withoutPin(line).trim();

/** Merges two versions of one store by memory. No text of either is lost, unless one side deleted it and the other did not touch it. */
export async function mergeStore(trees: Record<Side, StoreTree>, blobs: Blobs): Promise<Merged> {
  const { base, ours, theirs } = trees;
  if (isSameTree(base, theirs) || isSameTree(ours, theirs)) return { tree: ours, conflicts: [] };
  if (isSameTree(base, ours)) return { tree: theirs, conflicts: [] };

  const changed = unique([...changedNames(base, ours), ...changedNames(base, theirs)]);
  await blobs.load([...changed, INDEX_NAME].flatMap((name) => SIDES.map((side) => trees[side].get(name))));
  const lists: Lists = new Map();
  for (const name of unique([INDEX_NAME, ...changed])) {
    const ids = SIDES.flatMap((side) => trees[side].get(name) ?? []);
    const [one = '', other = '', third = ''] = SIDES.map((side) => blobs.text(trees[side].get(name)));
    if (ids.every((id) => isEntryList(name, id, blobs)))
      lists.set(name, { base: one, ours: other, theirs: third });
  }
  const lines = {
    base: linesBy(lists, 'base'),
    ours: linesBy(lists, 'ours'),
    theirs: linesBy(lists, 'theirs'),
  };
  const reworded = (side: Side) =>
    new Set([...lines[side]].flatMap(([line, file]) => (lines.base.has(line) ? [] : (file ?? []))));
  const hasNewLine = { ours: reworded('ours'), theirs: reworded('theirs') };

  const tree = new Map(ours);
  const conflicts: Conflict[] = [];
  const keepBoth = (name: string) => {
    const copy = firstFreeName(
      name,
      (other) => !SIDES.some((side) => trees[side].has(other)) && !tree.has(other),
    );
    tree.set(copy, theirs.get(name) as string);
    conflicts.push({ name, copy });
  };
  // Windows and macOS take two names that differ only in case for one.
  const newHere = new Set(changed.filter((name) => !base.has(name) && !theirs.has(name)).map(foldName));
  for (const name of changed.filter((one) => !lists.has(one))) {
    const [was, mine, other] = SIDES.map((side) => trees[side].get(name));
    if (mine && other && mine !== other && was !== mine && was !== other) keepBoth(name);
    else if (!was && !mine && newHere.has(foldName(name))) keepBoth(name);
    else if (mine && other) tree.set(name, was === mine ? other : mine);
    else if (other && (other !== was || hasNewLine.theirs.has(name))) tree.set(name, other);
    else if (mine === was && !hasNewLine.ours.has(name)) tree.delete(name);
  }

  const copies = new Map(conflicts.map(({ name, copy }) => [name, copy]));
  const merged = new Map<string, string>();
  for (const [name, texts] of lists) {
    const text = mergeList({ ...texts, theirs: followCopies(texts.theirs, name, copies, lines.base) });
    if (text === undefined) keepBoth(name);
    // One side may have folded a line that the other has deleted or reworded.
    const isDropped = (line: string) =>
      lines.base.has(line) && !(lines.ours.has(line) && lines.theirs.has(line));
    const hasMovedIn = (line: string) =>
      /^[-*+] /.test(line) && isDropped(plain(line)) && !texts.base.includes(plain(line));
    const all = linesOf(text ?? texts.ours);
    merged.set(
      name,
      all.filter((line, at) => !hasMovedIn(line) || /^[ \t]+\S/.test(all[at + 1] ?? '')).join(''),
    );
  }
  for (const [name, text] of merged) {
    const isDeleted =
      !(ours.has(name) && theirs.has(name)) && (base.has(name) ? entriesIn(text).length === 0 : !text);
    if (isDeleted) tree.delete(name);
    else tree.set(name, blobs.add(text));
  }

  const index = merged.get(INDEX_NAME);
  const missing = index === undefined ? [] : missingLines(tree, merged, lists, conflicts, changed, blobs);
  if (missing.length > 0) tree.set(INDEX_NAME, blobs.add(appended(index ?? '', missing.join('\n'))));
  return { tree, conflicts };
}

/** Each line of one side, with the file that it is the entry of. */
function linesBy(lists: Lists, side: Side): Map<string, string | undefined> {
  return new Map(
    [...lists].flatMap(([name, texts]) =>
      linesOf(texts[side]).map((line) => [plain(line), fileOfLine(line, name)] as const),
    ),
  );
}

/** Undefined for text that memfleet does not parse. */
function mergeList(texts: Record<Side, string>): string | undefined {
  if (texts.base === texts.theirs || texts.ours === texts.theirs) return texts.ours;
  if (texts.base === texts.ours) return texts.theirs;
  try {
    return mergeEntries(texts);
  } catch (error) {
    if (error instanceof MarkdownLimitError) return undefined;
    throw error;
  }
}

/** Where the other side's version of a file got a new name, points that side's new index lines at it. */
function followCopies(
  text: string,
  from: string,
  copies: Map<string, string>,
  old: Map<string, unknown>,
): string {
  if (copies.size === 0) return text;
  const pathOf = (name: string | undefined) => name && pathFrom(from, name);
  return linesOf(text)
    .map((line) =>
      old.has(plain(line))
        ? line
        : relinked(line, pathLinksIn(line), (link) => pathOf(copies.get(nameLinkedBy(link, from)))),
    )
    .join('');
}

/** The index lines to add: one for each conflict copy, and one for each kept file whose line a side had removed. */
function missingLines(
  tree: StoreTree,
  merged: Map<string, string>,
  lists: Lists,
  conflicts: Conflict[],
  changed: string[],
  blobs: Blobs,
): string[] {
  const listed = new Set(
    [...merged].flatMap(([name, text]) =>
      tree.has(name) ? linesOf(text).map((line) => fileOfLine(line, name)) : [],
    ),
  );
  const contested = new Set(changed.filter((name) => tree.has(name) && !listed.has(name)));
  const former = [...lists]
    .filter(([name]) => !name.includes('/'))
    .flatMap(([name, { ours, theirs }]) =>
      linesOf(`${ours}\n${theirs}`).filter((line) => contested.delete(fileOfLine(line, name) ?? '')),
    );
  const ofCopies = conflicts
    .filter(({ copy }) => !listed.has(copy))
    .map(({ name, copy }) =>
      lineFor(copy, {
        ...noteFrom(blobs.text(tree.get(copy))),
        description: `another machine's version of ${name}; merge the two`,
      }),
    );
  return [...former.map((line) => line.trim()), ...ofCopies];
}
