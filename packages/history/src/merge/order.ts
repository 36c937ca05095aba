// Puts the pieces of two versions of a list in one order, in which each still stands under its own heading and lead-in.
import { groupBy } from '@memfleet/base/files';
import type { Piece } from './pieces.ts';
import type { Sides } from './tree.ts';

type Side = 'ours' | 'theirs';

/** How much of what follows a piece would stand under it. A paragraph may lead into a list with no sign that it does. */
const reachOf = ({ passage: { depth, kind } }: Piece) => (depth ? 10 - depth : Number(kind === 'paragraph'));
const LABEL_REACH = 3;

/** The wanted pieces and those that they stand under. A piece that one side has moved goes where that side has it. */
export function inOrder(
  versions: Sides<Map<string, Piece>>,
  isWanted: (piece: Piece, side: Side) => boolean,
): Piece[] {
  const parents = new Map<string, string | undefined>();
  /** Moving a piece counts for more than rewording the words over it, and that for more than deleting them. */
  const weightOf = (side: Side, old: Piece) => {
    const { under } = versions[side].get(old.key) as Piece;
    if (under === old.under) return 0;
    if (old.under === undefined || versions[side].has(old.under)) return 3;
    if (under === versions.base.get(old.under)?.under) return 1;
    return under !== undefined && !versions.base.has(under) ? 2 : 3;
  };
  const keep = (key: string | undefined) => {
    if (key === undefined || parents.has(key)) return;
    const [base, ours, theirs] = [versions.base, versions.ours, versions.theirs].map((all) => all.get(key));
    const isTheirs = !ours || (base && theirs && weightOf('theirs', base) > weightOf('ours', base));
    const { under } = (isTheirs ? theirs : ours) as Piece;
    parents.set(key, under);
    keep(under);
  };
  for (const side of ['ours', 'theirs'] as const)
    for (const piece of versions[side].values()) if (isWanted(piece, side)) keep(piece.key);

  // A side has no say in the order of a piece that the other has moved, unless only the words above it have changed.
  const [ours, theirs] = [versions.ours, versions.theirs].map((all) =>
    [...all.values()].flatMap((piece) => {
      const under = parents.get(piece.key);
      const isRelabelled =
        !piece.passage.depth &&
        ((under !== undefined && !all.has(under)) ||
          (piece.under !== undefined && !parents.has(piece.under)));
      return parents.has(piece.key) && (under === piece.under || isRelabelled) ? { ...piece, under } : [];
    }),
  ) as [Piece[], Piece[]];
  const [ourChildren, theirChildren] = [childrenIn(ours, theirs), childrenIn(theirs, ours)];
  const oldPlaces = new Map([...versions.base.keys()].map((key, at) => [key, at]));
  const below = (key: string | undefined): Piece[] =>
    interleaved(ourChildren.get(key) ?? [], theirChildren.get(key) ?? [], oldPlaces).flatMap((piece) =>
      ourChildren.has(piece.key) || theirChildren.has(piece.key) ? [piece, ...below(piece.key)] : piece,
    );
  return below(undefined);
}

/** By the key of their parent. A side with no title gets the other side's. */
function childrenIn(own: Piece[], other: Piece[]): Map<string | undefined, Piece[]> {
  const titleIn = ([first]: Piece[]) =>
    first?.passage.depth === 1 && first.after === undefined ? first.key : undefined;
  const title = own.some(({ passage }) => passage.depth === 1) ? undefined : titleIn(other);
  return groupBy(own, ({ under }) => under ?? title);
}

/** Siblings in our order, or in theirs if only they have changed it. Each new one stays beside one that both sides have. */
function interleaved(ours: Piece[], theirs: Piece[], oldPlaces: Map<string, number>): Piece[] {
  const ourPieces = new Map(ours.map((piece) => [piece.key, piece]));
  const theirOrder = new Set(theirs.map(({ key }) => key).filter((key) => ourPieces.has(key)));
  const ourOrder = [...ourPieces.keys()].filter((key) => theirOrder.has(key));
  const isReordered = (keys: string[]) =>
    keys.flatMap((key) => oldPlaces.get(key) ?? []).some((place, at, all) => place < (all[at - 1] ?? 0));
  const order = isReordered([...theirOrder]) && !isReordered(ourOrder) ? [...theirOrder] : ourOrder;
  const runs = groupBy([...runsIn(theirs, order), ...runsIn(ours, order)], ({ gap }) => gap);
  // What one side has added to a list comes before a section or a lead-in that the other side has added after it.
  const inGap = (gap: number) =>
    (runs.get(gap) ?? []).sort((a, b) => a.reach - b.reach).map(({ piece }) => piece);
  const sectionOf = (piece: Piece) => (reachOf(piece) >= LABEL_REACH ? reachOf(piece) : 0);
  return [
    ...inGap(0),
    ...order.flatMap((key, at) => [ourPieces.get(key) as Piece, ...inGap(at + 1)]),
    // If a side has changed the order, a section could have come before one of its siblings, and would take it in.
  ].sort((a, b) => sectionOf(a) - sectionOf(b));
}

/** The pieces that are not in `order`, each with its gap there, and with the longest reach since the last common piece. */
function runsIn(own: Piece[], order: string[]) {
  const places = new Map(order.map((key, at) => [key, at]));
  let [gap, reach] = [0, 0];
  const lastCommon = own.findLastIndex(({ key }) => places.has(key));
  return own.flatMap((piece, at) => {
    const place = places.get(piece.key);
    if (place !== undefined) {
      [gap, reach] = [place + 1, 0];
      return [];
    }
    reach = Math.max(reach, reachOf(piece));
    // A lead-in that was added at the end stays there, or it would take in the entries that now follow.
    return [{ piece, gap: reach > 0 && at > lastCommon ? order.length : gap, reach }];
  });
}
