import { foldName, unique } from '@memfleet/base/files';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  appended,
  holdsFoldedEntries,
  lineFor,
  noteFrom,
  outlineIndex,
  PIN,
  withPassagesAdded,
} from '@memfleet/model/store';
import { conflictId, fatesOf, keepOne } from './fates.ts';
import { isSameText, mergeNote } from './lines.ts';
import { mergeList } from './list.ts';
import { freeNames, inTheWayOfFolders, withNames } from './names.ts';
import { entriesAmong, type List, listIn, type Piece } from './pieces.ts';
import {
  type Contents,
  changedNames,
  changedOne,
  isSameTree,
  mapSides,
  OPPOSITES,
  type Sides,
  type StoreTree,
} from './tree.ts';

interface MergeOptions {
  /** Where both sides have changed one entry or one line, ours is kept and nothing is marked. */
  oursWins?: boolean;
  /** Whether something that is in no tree, such as a link, has this name. */
  isTaken?(name: string): boolean;
}

export interface Merged {
  tree: StoreTree;
  /** The files that could not keep their names, and the names that they got. */
  renamed: Map<string, string>;
  /** With `oursWins`, the files whose other version is left out. */
  overruled: string[];
}

/** The names whose contents a merge reads: none, unless both sides have changed the store. */
export function namesToMerge({ base, ours, theirs }: Sides<StoreTree>): string[] {
  if (isSameTree(base, theirs) || isSameTree(ours, theirs) || isSameTree(base, ours)) return [];
  return unique([INDEX_NAME, ...changedNames(base, ours), ...changedNames(base, theirs)]);
}

/** Merges two versions of one store by memory. No text of either is lost, unless one side deleted it and the other did not touch it. */
export function mergeStore(given: Sides<StoreTree>, contents: Contents, options: MergeOptions = {}): Merged {
  const names = namesToMerge(given);
  if (names.length === 0)
    return {
      tree: isSameTree(given.base, given.ours) ? given.theirs : given.ours,
      renamed: new Map(),
      overruled: [],
    };

  const { trees, renamed, overruled, rivals } = withoutClashes(given, names, contents, options);
  const changed = unique([...names, ...renamed.values()]);
  const lists = new Map(
    changed.flatMap((name) => {
      const sides = listsOf(name, trees, contents);
      return sides ? [[name, sides] as const] : [];
    }),
  );
  const entries = mapSides(trees, (side) => entriesAmong(side, [...lists.keys()], contents));
  const tree = mergeFiles(
    changed.filter((name) => !lists.has(name)),
    trees,
    entries,
  );

  const fates = fatesOf(entries, { isList: (file) => lists.has(file), oursWins: options.oursWins ?? false });
  // A side that deletes a memory deletes its index line too. If the merge keeps the file, it must keep a line for it.
  const linked = new Set(
    OPPOSITES.flatMap(([side]) =>
      entries[side].filter((piece) => !fates.goes(piece)).map(({ file }) => file),
    ),
  );
  const isSaved = ({ file = '' }: Piece) =>
    tree.has(file) &&
    trees.base.has(file) &&
    !(trees.ours.has(file) && trees.theirs.has(file)) &&
    !linked.has(file);
  const stays = (piece: Piece) => fates.stays(piece) || isSaved(piece);

  const unfolded: string[] = [];
  // The index comes last, since its lines depend on which other lists remain.
  for (const [name, sides] of [...lists].sort(
    ([a], [b]) => Number(a === INDEX_NAME) - Number(b === INDEX_NAME),
  )) {
    let text = mergeList(sides, { ...fates, stays });
    if (name === INDEX_NAME) text = withEntriesOf(unfolded, text);
    const id = contents.add(text);
    const isWanted = changedOne(mapSides(trees, (side) => side.has(name)));
    const isEmpty = () => listIn(name, id, contents)?.pieces.length === 0;
    // The side that removes a fold removes its frontmatter too.
    const isFold = [text, sides.base.text].some((one) => holdsFoldedEntries(name, one));
    if (isWanted || !(isFold || isEmpty())) tree.set(name, id);
    else {
      tree.delete(name);
      unfolded.push(text);
    }
  }

  const merged = rivals.length > 0 ? entriesAmong(tree, [...lists.keys()], contents) : [];
  const lines = rivals.flatMap((name) => {
    const noteIn = (file: string) => noteFrom(contents.text(tree.get(file)));
    const hasLine = (all: Piece[]) => all.some(({ file }) => file === name);
    const copy = renamed.get(name) as string;
    const ofCopy = lineFor(copy, { ...noteIn(copy), description: `another version of ${name}` });
    // The other side may have pointed our file's line at an older version, which it had to rename.
    const ofOurs = hasLine(entries.ours) && !hasLine(merged) ? [lineFor(name, noteIn(name))] : [];
    return [...ofOurs, `${ofCopy} ${keepOne(conflictId(name))}`];
  });
  if (lines.length > 0 && lists.has(INDEX_NAME))
    tree.set(INDEX_NAME, contents.add(appended(contents.text(tree.get(INDEX_NAME)), lines.join('\n'))));
  return { tree, renamed, overruled };
}

/** Undefined unless each side that has the file has a list. */
function listsOf(name: string, trees: Sides<StoreTree>, contents: Contents): Sides<List> | undefined {
  // No side has the file, as happens after it was renamed on every side.
  if (name !== INDEX_NAME && !Object.values(trees).some((tree) => tree.has(name))) return undefined;
  const sides = mapSides(trees, (tree) => listIn(name, tree.get(name), contents));
  return Object.values(sides).every(Boolean) ? (sides as Sides<List>) : undefined;
}

/**
 * Resolves the topic files that both sides have written, so that none still clashes. A file that both have edited is
 * merged by line. If two different files have the same name, one is renamed.
 */
function withoutClashes(
  given: Sides<StoreTree>,
  names: string[],
  contents: Contents,
  { oursWins, isTaken }: MergeOptions,
) {
  const { base } = given;
  const [ours, theirs] = [new Map(given.ours), new Map(given.theirs)];
  const [overruled, rivals, crowded]: [string[], string[], string[]] = [[], [], []];
  const ourFolds: string[] = [];
  // Windows and macOS take two names that differ only in case for one.
  const newHere = new Set(
    names.filter((name) => ours.has(name) && !base.has(name) && !theirs.has(name)).map(foldName),
  );
  for (const name of names) {
    const ids = mapSides(given, (tree) => tree.get(name));
    // New line endings are no edit, so they do not save a file from its deletion.
    const left = ids.ours === undefined ? theirs : ids.theirs === undefined ? ours : undefined;
    if (!oursWins && ids.base && isSameText(left?.get(name), ids.base, contents)) left?.set(name, ids.base);
    if (ids.theirs === undefined || ids.theirs === ids.base || ids.theirs === ids.ours) continue;
    if (ids.ours === undefined) {
      if (ids.base === undefined && (newHere.has(foldName(name)) || isTaken?.(name))) crowded.push(name);
    } else if (ids.ours !== ids.base && !listsOf(name, given, contents)) {
      if (isSameText(ids.ours, ids.theirs, contents)) {
        theirs.set(name, ids.ours);
        continue;
      }
      // A fold's name says nothing, so a fold makes way for a new memory of that name.
      const [isOurFold, isTheirFold] = [ids.ours, ids.theirs].map((id) =>
        holdsFoldedEntries(name, contents.text(id)),
      );
      if (ids.base === undefined && isOurFold !== isTheirFold) {
        (isOurFold ? ourFolds : crowded).push(name);
        continue;
      }
      const merged = ids.base === undefined ? undefined : mergeNote(name, ids as Sides<string>, contents);
      const isOverruled = oursWins && ids.base !== undefined && (!merged || merged.hasConflict);
      if (isOverruled) overruled.push(name);
      const id = isOverruled ? ids.ours : merged?.id;
      if (id === undefined) rivals.push(name);
      else for (const side of [ours, theirs]) side.set(name, id);
    }
  }
  const ofOurs = freeNames([...ourFolds, ...inTheWayOfFolders(base, ours, theirs)], given, isTaken);
  const ofTheirs = freeNames(
    unique([...rivals, ...crowded, ...inTheWayOfFolders(base, theirs, ours)]),
    given,
    isTaken,
  );
  return {
    trees: {
      base,
      ours: withNames(ours, ofOurs, base, contents),
      theirs: withNames(theirs, ofTheirs, base, contents),
    },
    renamed: new Map([...ofOurs, ...ofTheirs]),
    overruled,
    rivals: oursWins ? [] : rivals,
  };
}

/**
 * Our tree, with these topic files merged. A file that one side has deleted stays if the other side has edited the file
 * or its entry.
 */
function mergeFiles(names: string[], trees: Sides<StoreTree>, entries: Sides<Piece[]>): Map<string, string> {
  const wordings = mapSides(entries, (all) => new Set(all.map(({ wording }) => wording)));
  const pinned = new Set(entries.base.flatMap(({ text, wording }) => (text.includes(PIN) ? wording : [])));
  const tended = new Set(
    OPPOSITES.flatMap(([side, other]) =>
      entries[side]
        .filter(({ wording }) => !wordings[other].has(wording))
        .filter(
          ({ wording, text }) => !wordings.base.has(wording) || (text.includes(PIN) && !pinned.has(wording)),
        )
        .flatMap(({ file = '' }) => (trees[side].has(file) ? file : [])),
    ),
  );
  const tree = new Map(trees.ours);
  for (const name of names) {
    const ids = mapSides(trees, (side) => side.get(name));
    const left = ids.ours ?? ids.theirs;
    const id = changedOne(ids) ?? (left !== ids.base || tended.has(name) ? left : undefined);
    if (id === undefined) tree.delete(name);
    else tree.set(name, id);
  }
  return tree;
}

/** The index with what is left of the folds that one side has removed. */
function withEntriesOf(folds: string[], index: string): string {
  const outlined = (indexText: string) => ({ indexText, passages: outlineIndex(indexText) });
  const additions = folds.map(outlined).flatMap((from) => {
    const parents = new Set(from.passages.map(({ parent }) => parent));
    const passages = from.passages.filter((passage) => !parents.has(passage) && passage.depth !== 1);
    return passages.length > 0 ? [{ from, passages }] : [];
  });
  return additions.length > 0 ? withPassagesAdded(outlined(index), additions, 'end') : index;
}
