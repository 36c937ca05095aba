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
  const keep = (key: string | undefined) => {
    if (key === undefined || parents.has(key)) return;
    const [base, ours, theirs] = [versions.base, versions.ours, versions.theirs].map((all) => all.get(key));
    const { under } = (!ours || (base && theirs && ours.under === base.under) ? theirs : ours) as Piece;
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
  const below = (key: string | undefined): Piece[] =>
    interleaved(ourChildren.get(key) ?? [], theirChildren.get(key) ?? []).flatMap((piece) =>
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

/** Our siblings in order. Each that only their side has goes after the nearest earlier one that both sides have. */
function interleaved(ours: Piece[], theirs: Piece[]): Piece[] {
  const [ourRuns, theirRuns] = [runsIn(ours, theirs), runsIn(theirs, ours)];
  const inTheirs = new Set(theirs.map(({ key }) => key));
  // What one side has added to a list comes before a section or a lead-in that the other side has added after it.
  const behind = (key: string | undefined) =>
    [...(theirRuns.get(key) ?? []), ...(ourRuns.get(key) ?? [])]
      .sort((a, b) => a.reach - b.reach)
      .map(({ piece }) => piece);
  const sectionOf = (piece: Piece) => (reachOf(piece) >= LABEL_REACH ? reachOf(piece) : 0);
  return [
    ...behind(undefined),
    ...ours.flatMap((piece) => (inTheirs.has(piece.key) ? [piece, ...behind(piece.key)] : [])),
    // If a side has changed the order, a section could have come before one of its siblings, and would take it in.
  ].sort((a, b) => sectionOf(a) - sectionOf(b));
}

/** The pieces that the other side lacks, by the last common piece before them, and with the longest reach since that. */
function runsIn(own: Piece[], other: Piece[]) {
  const common = new Set(other.map(({ key }) => key));
  let [anchor, reach]: [string | undefined, number] = [undefined, 0];
  const added = own.flatMap((piece) => {
    if (common.has(piece.key)) {
      [anchor, reach] = [piece.key, 0];
      return [];
    }
    reach = Math.max(reach, reachOf(piece));
    return [{ piece, anchor, reach }];
  });
  return groupBy(added, (one) => one.anchor);
}
