import { groupBy, lineEndingOf, withLineEnding } from '@memfleet/base/files';
import { ancestorsOf } from '@memfleet/base/markdown';
import type { Fates } from './fates.ts';
import type { List, Piece } from './pieces.ts';
import { changedOne, mapSides, type Sides } from './tree.ts';

/** Merges one list passage by passage, so the time is linear. */
export function mergeList(lists: Sides<List>, { stays, goes, marked }: Fates): string {
  const byKey = mapSides(lists, ({ pieces }) => new Map(pieces.map((piece) => [piece.key, piece])));
  const survivors = (own: List, other: Map<string, Piece>) => {
    const isWanted = (piece: Piece) =>
      (piece.isEntry && stays(piece)) ||
      (!(piece.isEntry && goes(piece)) && (other.has(piece.key) || !byKey.base.has(piece.key)));
    const wanted = new Set(
      own.pieces.filter(isWanted).flatMap(({ passage }) => [...ancestorsOf(passage), passage]),
    );
    return own.pieces.filter(({ passage }) => wanted.has(passage));
  };
  const pieces = interleaved(survivors(lists.ours, byKey.theirs), survivors(lists.theirs, byKey.ours)).map(
    (piece) => {
      const text = changedOne(mapSides(byKey, (all) => all.get(piece.key)?.text)) ?? piece.text;
      return { ...piece, text: piece.isEntry ? marked(piece, text) : text };
    },
  );

  // A list that only one side has changed keeps that side's bytes, unless the merge of the whole store affects one of
  // its entries.
  const changed = lists.ours.text === lists.base.text ? lists.theirs : lists.ours;
  const isOneSided = new Set(Object.values(lists).map(({ text }) => text)).size < 3;
  if (isOneSided && hasJust(changed, pieces)) return changed.text;

  const frame = lists.ours.pieces.length > 0 || lists.theirs.pieces.length === 0 ? lists.ours : lists.theirs;
  const isWhole = [lists.ours, lists.theirs].every((list) => list.pieces.length > 0);
  const body = pieces.map((piece, at) => gapBefore(piece, pieces[at - 1], byKey.theirs) + piece.text);
  return (
    (isWhole ? changedOne(mapSides(lists, ({ head }) => head)) : frame.head) +
    withLineEnding(body.join(''), lineEndingOf(frame.text)) +
    (body.length > 0 ? frame.tail : '')
  );
}

function hasJust({ pieces: own }: List, pieces: Piece[]): boolean {
  const texts = new Map(own.map(({ key, text }) => [key, text]));
  return own.length === pieces.length && pieces.every(({ key, text }) => texts.get(key) === text);
}

/**
 * Our pieces in order. Each piece that only their side has goes after the nearest earlier piece that both sides have.
 */
function interleaved(ours: Piece[], theirs: Piece[]): Piece[] {
  const [inOurs, inTheirs] = [ours, theirs].map((all) => new Set(all.map(({ key }) => key)));
  const isTitle = (piece: Piece | undefined) => piece?.passage.depth === 1 && piece.after === undefined;
  let anchor = isTitle(ours[0]) && !isTitle(theirs[0]) ? ours[0]?.key : undefined;
  const behind = groupBy(
    theirs.flatMap((piece) => {
      if (!inOurs?.has(piece.key)) return [{ piece, anchor }];
      anchor = piece.key;
      return [];
    }),
    (placed) => placed.anchor,
  );

  const all: Piece[] = [];
  // A new section of theirs is held back until our current section ends. Otherwise the lines that we added would land
  // under their heading.
  let waiting: Piece[] = [];
  const addBehind = (key: string | undefined) => {
    for (const { piece } of behind.get(key) ?? [])
      (waiting.length > 0 || (piece.passage.depth && !isTitle(piece)) ? waiting : all).push(piece);
  };
  addBehind(undefined);
  for (const piece of ours) {
    if (inTheirs?.has(piece.key) || (piece.passage.depth ?? 7) <= (waiting[0]?.passage.depth ?? 0)) {
      for (const held of waiting) all.push(held);
      waiting = [];
    }
    all.push(piece);
    addBehind(piece.key);
  }
  return [...all, ...waiting];
}

function gapBefore(piece: Piece, last: Piece | undefined, theirs: Map<string, Piece>): string {
  if (!last) return '';
  const known = [theirs.get(piece.key), piece].find((one) => one?.after === last.key);
  const { kind } = piece.passage;
  return known?.gap ?? (kind === 'row' || (kind === 'item' && last.passage.kind === 'item') ? '\n' : '\n\n');
}
