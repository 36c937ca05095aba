import { groupBy, memoize, wordsOf } from '@memfleet/base/files';
import type { Piece } from './pieces.ts';

/** Past this many pairs, only entries at the same spot are compared. */
const MOST_PAIRS = 100_000;

type Worded = Pick<Piece, 'wording'> & Partial<Pick<Piece, 'file' | 'list' | 'after'>>;

/**
 * Finds the new wording of each entry that is gone. An entry with a file is matched by that file. Any other entry has
 * no id, so it matches a new entry that has most of its words, or a third of its words and the same position.
 */
export function rewordings<T extends Worded>(gone: T[], fresh: T[]): Map<T, T> {
  const spotOf = ({ list, after }: T) => (list === undefined ? undefined : `${list}\0${after}`);
  const wordsIn = memoize(({ wording }: T) => new Set(wordsOf(wording.toLowerCase())));
  const byFile = groupBy(fresh, ({ file }) => file);
  const loose = byFile.get(undefined) ?? [];
  const bySpot = groupBy(loose.filter(spotOf), spotOf);
  const isSmall = gone.length * loose.length <= MOST_PAIRS;

  const pairs = gone.flatMap((old) => {
    const candidates = old.file ? byFile.get(old.file) : isSmall ? loose : bySpot.get(spotOf(old));
    return (candidates ?? []).flatMap((next) => {
      const inBoth = [...wordsIn(old)].filter((word) => wordsIn(next).has(word)).length;
      const share = inBoth / (wordsIn(old).size || 1);
      const isInPlace = spotOf(old) !== undefined && spotOf(old) === spotOf(next);
      const isAlike = old.file || share > 1 / 2 || (isInPlace && share >= 1 / 3);
      return isAlike ? [{ old, next, score: share + Number(isInPlace) / 4 }] : [];
    });
  });
  const [found, taken] = [new Map<T, T>(), new Set<T>()];
  for (const { old, next } of pairs.sort((a, b) => b.score - a.score)) {
    if (found.has(old) || taken.has(next)) continue;
    found.set(old, next);
    taken.add(next);
  }
  return found;
}

/** What one side has done to the entries of the base, wherever in the store they stand. */
export function editsOf(base: Piece[], side: Piece[]) {
  const [had, has] = [base, side].map((all) => new Map(all.map((piece) => [piece.wording, piece]))) as [
    Map<string, Piece>,
    Map<string, Piece>,
  ];
  const gone = base.filter(({ wording }) => !has.has(wording));
  const fresh = side.filter(({ wording }) => !had.has(wording));
  return { has, gone, fresh, successors: rewordings(gone, fresh) };
}
