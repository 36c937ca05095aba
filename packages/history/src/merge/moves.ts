import { groupBy, lineEndingOf, unique, withLineEnding } from '@memfleet/base/files';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { isUnsortedCopy, markOffset, PIN, withoutPin } from '@memfleet/model/store';
import { linesOf, withoutMarks } from './entries.ts';
import { isUtf8, mergeNote } from './lines.ts';
import { withLinksFollowing } from './names.ts';
import { entriesAmong, listIn, NESTED, type Piece } from './pieces.ts';
import { editsOf } from './rewordings.ts';
import { type Contents, changedNames, mapSides, OPPOSITES, type Sides, type StoreTree } from './tree.ts';

type Edited = Sides<Map<string, string>>;

/** An entry's wording, whatever its file is called. */
const captionOf = ({ wording }: Piece) => wording.replace(NESTED, '').replace(/\]\([^()]*\)/g, ']');

/** The entries that a side has put under another heading or lead-in of their list. Words that stand twice cannot be followed. */
function underOtherWords(base: Piece[], side: Piece[]): { old: Piece; piece: Piece }[] {
  const now = groupBy(side, ({ wording }) => wording);
  return [...groupBy(base, ({ wording }) => wording)].flatMap(([wording, [old, twin]]) => {
    const [piece, copy] = now.get(wording) ?? [];
    if (!old || twin || copy || piece?.list !== old.list || piece.under === old.under) return [];
    // The other side's text would bring back a mark that this side has removed.
    return [piece.text, withoutPin(piece.text)].includes(old.text) ? { old, piece } : [];
  });
}

/** If only one side has reworded the index's title, the others get it too. Else a line added under the old title would keep that. */
function followTitle(trees: Edited, contents: Contents): void {
  if (new Set(Object.values(trees).map((tree) => tree.get(INDEX_NAME))).size < 3) return;
  const { base, ours, theirs } = mapSides(trees, (tree) => {
    const pieces = listIn(INDEX_NAME, tree.get(INDEX_NAME), contents)?.pieces ?? [];
    return pieces.findLastIndex(({ passage }) => passage.depth === 1) === 0 ? pieces[0] : undefined;
  });
  if (!base || !ours || !theirs || (ours.key === base.key) === (theirs.key === base.key)) return;
  const [{ text }, other] = ours.key === base.key ? [theirs, trees.ours] : [ours, trees.theirs];
  for (const tree of [trees.base, other]) rewrite(tree, base, text, contents);
}

/**
 * If one side has moved a memory to another store, name or heading, and the other side has corrected it, applies the correction
 * to the moved copy. The merge of each store then sees only the move.
 */
export function withCorrectionsMoved<Key>(
  given: ReadonlyMap<Key, Sides<StoreTree>>,
  contents: Contents,
): Map<Key, Sides<StoreTree>> {
  const stores = new Map([...given].map(([key, trees]) => [key, mapSides(trees, (tree) => new Map(tree))]));
  for (const trees of stores.values()) followTitle(trees, contents);
  for (const [mover, corrector] of OPPOSITES) {
    const editsBy = (trees: Edited, side: keyof Edited) => {
      const names = unique([
        ...changedNames(trees.base, trees.ours),
        ...changedNames(trees.base, trees.theirs),
      ]);
      const [old, own] = [
        entriesAmong(trees.base, names, contents),
        entriesAmong(trees[side], names, contents),
      ];
      return { ...editsOf(old, own), withinList: underOtherWords(old, own) };
    };
    const changed = [...stores.values()]
      .filter((trees) => changedNames(trees.base, trees[mover]).length > 0)
      .map((trees) => ({ trees, ...editsBy(trees, mover) }));
    const newEntries = groupBy(
      changed.flatMap(({ trees, fresh }) => fresh.map((piece) => ({ to: trees, piece }))),
      ({ piece }) => captionOf(piece),
    );
    const newFiles = groupBy(
      changed.flatMap(({ trees: to }) =>
        [...to[mover]]
          .filter(([name]) => !to.base.has(name) && !to[corrector].has(name))
          .map(([name, id]) => ({ to, name, id })),
      ),
      ({ id }) => id,
    );

    for (const { trees: from, gone, has: moverHas, successors: rewordedByMover, withinList } of changed) {
      const corrected = changedNames(from.base, from[corrector]);
      if (corrected.length === 0) continue;
      // When two machines used one name, a merge renamed one of the files. The new content under the old name is not a
      // correction.
      const renamed = new Set(
        corrected.flatMap((name) => (from.base.has(name) ? [] : from[corrector].get(name))),
      );
      const withTargets = gone
        .map((old) => ({ old, targets: newEntries.get(captionOf(old)) ?? [] }))
        .filter(({ targets }) => targets.length > 0);
      // If the moving side made such a rename, the old name is still in use, and the file's entry links to the new
      // name.
      const isUnderNewName = ({ to, piece: { file } }: { to: Edited; piece: Piece }) =>
        to === from && file !== undefined && from[mover].has(file) && !from.base.has(file);
      const displaced = new Set(
        withTargets.flatMap(({ old: { file = '' }, targets }) =>
          targets.some(isUnderNewName) && from[mover].get(file) !== from.base.get(file) ? file : [],
        ),
      );
      const hasLeft = (file: string | undefined) =>
        !file || (!renamed.has(from.base.get(file)) && (!from[mover].has(file) || displaced.has(file)));
      const movedEntries = withTargets.filter(({ old }) => hasLeft(old.file));

      for (const name of corrected) {
        const [base, fix] = [from.base.get(name), from[corrector].get(name)];
        if (!base || !fix || !hasLeft(name) || !contents.text(base).trim() || listIn(name, base, contents))
          continue;
        // A file that was both edited and moved is recognised by its entry. If it went to another store, its name must
        // match too.
        const byEntry = movedEntries
          .flatMap(({ old, targets }) => (old.file === name ? targets : []))
          .filter(
            (target) => isUnderNewName(target) || (target.piece.file === name && !target.to.base.has(name)),
          )
          .map(({ to, piece }) => ({ to, name: piece.file as string }));
        for (const { to, name: as } of newFiles.get(base) ?? byEntry) {
          const moved = to[mover].get(as);
          const id =
            moved && (moved === base ? fix : mergeNote(as, { base, ours: moved, theirs: fix }, contents)?.id);
          if (!id) continue;
          to[mover].set(as, id);
          if (isUnsortedCopy(name) || !isUnsortedCopy(as)) from[corrector].set(name, base);
        }
      }

      const { has, successors } = editsBy(from, corrector);
      for (const old of gone) {
        const fix = successors.get(old);
        if (fix && !old.file && !moverHas.has(fix.wording)) correctRefiled(from, mover, old, fix, contents);
      }
      const regrouped = withinList.flatMap(({ old, piece }) => {
        // If both sides have moved the entry, each side's wording stays where that side has it.
        const fix = has.get(old.wording) ?? successors.get(old);
        return fix?.list === old.list && fix.under === old.under
          ? { old, targets: [{ to: from, piece }] }
          : [];
      });
      for (const { old, targets } of [...movedEntries, ...regrouped]) {
        const fix = has.get(old.wording) ?? successors.get(old);
        if (!fix || fix.text === old.text) continue;
        // A new entry that the moving side has too is not the other side's correction, however alike the two are.
        if (fix.wording !== old.wording && moverHas.has(fix.wording)) continue;
        for (const { to, piece } of targets) {
          const names = new Map(old.file && piece.file ? [[old.file, piece.file]] : []);
          const text = withLinksFollowing(fix.text, fix.list, names);
          const at = markOffset(piece.passage, text);
          const keepsPin = piece.text.includes(PIN) && !old.text.includes(PIN) && !text.includes(PIN);
          rewrite(
            to[mover],
            piece,
            keepsPin ? `${text.slice(0, at)} ${PIN}${text.slice(at)}` : text,
            contents,
          );
        }
        // If the other side has only copied the entry, and corrected or deleted its own, the correction must stay here too.
        const wasOnlyCopied =
          (!isUnsortedCopy(old.list) && targets.every(({ piece }) => isUnsortedCopy(piece.list))) ||
          (!old.file && rewordedByMover.has(old) && targets.every(({ to }) => to !== from));
        if (!wasOnlyCopied) rewrite(from[corrector], fix, old.text, contents);
      }
    }
  }
  return stores;
}

/** Corrects an index line that a side has moved into a topic file. The correction is a guess, so it stays in the index too. */
function correctRefiled(
  trees: Edited,
  mover: keyof Edited,
  old: Piece,
  fix: Piece,
  contents: Contents,
): void {
  const wordsOf = (line: string) => line.trim().replace(/^(?:[-*+]|\d+[.)]) +/, '');
  const isOld = (line: string) => wordsOf(withoutMarks(line)) === wordsOf(old.wording);
  for (const name of changedNames(trees.base, trees[mover])) {
    const id = trees[mover].get(name);
    if (!id || !/\.md$/i.test(name) || !isUtf8(id, contents) || listIn(name, id, contents)) continue;
    if (linesOf(contents.text(trees.base.get(name))).some(isOld)) continue;
    const text = contents.text(id);
    const words = withLineEnding(wordsOf(fix.wording), lineEndingOf(text));
    const lines = linesOf(text).map((line) =>
      isOld(line) ? line.replace(wordsOf(old.wording), () => words) : line,
    );
    trees[mover].set(name, contents.add(lines.join('')));
  }
}

function rewrite(tree: Map<string, string>, { list, key }: Piece, text: string, contents: Contents): void {
  const now = listIn(list, tree.get(list), contents);
  const passage = now?.pieces.find((piece) => piece.key === key)?.passage;
  if (!now || !passage) return;
  const own = withLineEnding(text, lineEndingOf(now.text));
  tree.set(list, contents.add(now.text.slice(0, passage.start) + own + now.text.slice(passage.end)));
}
