// The same words may stand in several places of a list. Once a side adds or deletes one, their order no longer says which is which.
import { groupBy } from '@memfleet/base/files';
import type { Piece } from './pieces.ts';
import type { Sides } from './tree.ts';

/** Each side's pieces, with keys that are equal only where two versions have the same piece. */
export function withTwinsApart({ base, ours, theirs }: Sides<Piece[]>): Sides<Piece[]> {
  const [ourOld, theirOld] = [paired(ours, base), paired(theirs, base)];
  const ourKey = (piece: Piece) => ourOld.get(piece)?.key ?? `ours ${piece.key}`;
  const addedByBoth = paired(
    theirs.filter((piece) => !theirOld.has(piece)),
    ours.filter((piece) => !ourOld.has(piece)),
    // One side may have put a lead-in over the line. Under different words, the two lines say different things.
    (one, other) =>
      one.passage.links.length > 0 || one.scope.startsWith(other.scope) || other.scope.startsWith(one.scope),
  );
  const theirKey = (piece: Piece) => {
    const twin = addedByBoth.get(piece);
    return twin ? ourKey(twin) : (theirOld.get(piece)?.key ?? `theirs ${piece.key}`);
  };
  return { base, ours: withKeys(ours, ourKey), theirs: withKeys(theirs, theirKey) };
}

type Test = (one: Piece, other: Piece) => boolean;

/** The twin of each piece among the others. Those under the same words are paired first. */
function paired(own: Piece[], others: Piece[], mayBeSame: Test = () => true): Map<Piece, Piece> {
  const free = groupBy(others, ({ placed }) => placed);
  const pairs = new Map<Piece, Piece>();
  for (const isSame of [(one: Piece, other: Piece) => one.scope === other.scope, mayBeSame])
    for (const piece of own.filter((one) => !pairs.has(one))) {
      const twins = free.get(piece.placed) ?? [];
      const at = twins.findIndex((twin) => isSame(piece, twin));
      if (at !== -1) pairs.set(piece, twins.splice(at, 1)[0] as Piece);
    }
  return pairs;
}

function withKeys(pieces: Piece[], keyOf: (piece: Piece) => string): Piece[] {
  const keys = new Map<string | undefined, string>(pieces.map((piece) => [piece.key, keyOf(piece)]));
  return pieces.map((piece) => ({
    ...piece,
    key: keyOf(piece),
    under: keys.get(piece.under),
    after: keys.get(piece.after),
  }));
}
