import { isLead } from '@memfleet/model/store';
import type { Fates } from './fates.ts';
import { keyedWithLeads } from './lead-ins.ts';
import { inFormOf, plain } from './lines.ts';
import { inOrder } from './order.ts';
import type { List, Piece } from './pieces.ts';
import { changedOne, mapSides, type Sides } from './tree.ts';
import { withTwinsApart } from './twins.ts';

/** Merges one list passage by passage, so the time is linear. */
export function mergeList(lists: Sides<List>, { stays, goes, marked }: Fates): string {
  const own = withTwinsApart(mapSides(lists, ({ pieces }) => pieces));
  const { base, ours, theirs } = mapSides(own, (all) => new Map(all.map((piece) => [piece.key, piece])));
  const byKey = {
    base,
    ours: keyedWithLeads(own.ours, base, theirs),
    theirs: keyedWithLeads(own.theirs, base, ours),
  };
  const isWanted = (piece: Piece, side: 'ours' | 'theirs') =>
    (piece.isEntry && stays(piece)) ||
    (!(piece.isEntry && goes(piece)) &&
      (byKey[side === 'ours' ? 'theirs' : 'ours'].has(piece.key) || !byKey.base.has(piece.key)));
  const pieces = inOrder(byKey, isWanted).map((piece) => {
    const text = changedOne(mapSides(byKey, (all) => all.get(piece.key)?.text)) ?? piece.text;
    return { ...piece, text: piece.isEntry ? marked(piece, text) : text };
  });

  // A list that only one side has changed keeps that side's bytes, unless the merge of the whole store affects one of
  // its entries.
  const changed = lists.ours.text === lists.base.text ? 'theirs' : 'ours';
  const isOneSided = new Set(Object.values(lists).map(({ text }) => text)).size < 3;
  if (isOneSided && hasJust(own[changed], pieces)) return lists[changed].text;

  const frame = lists.ours.pieces.length > 0 || lists.theirs.pieces.length === 0 ? lists.ours : lists.theirs;
  const isWhole = [lists.ours, lists.theirs].every((list) => list.pieces.length > 0);
  const body = pieces.map((piece, at) => gapBefore(piece, pieces[at - 1], byKey) + piece.text);
  const head = isWhole ? changedOne(mapSides(lists, ({ head }) => plain(head))) : plain(frame.head);
  return inFormOf(frame.text, head + body.join('')) + (body.length > 0 ? frame.tail : '');
}

function hasJust(own: Piece[], pieces: Piece[]): boolean {
  const texts = new Map(own.map(({ key, text }) => [key, text]));
  return own.length === pieces.length && pieces.every(({ key, text }) => texts.get(key) === text);
}

function gapBefore(
  piece: Piece,
  last: Piece | undefined,
  { ours, theirs }: Sides<Map<string, Piece>>,
): string {
  if (!last) return '';
  const { kind } = piece.passage;
  const followsLast = (one: Piece | undefined) => one?.after === last.key && one.passage.kind === kind;
  let known = [theirs.get(piece.key), piece].find(followsLast);
  // An item that now comes first under a heading is spaced like the item that came first.
  if (kind === 'item' && last.passage.kind === 'heading')
    known ??= [...ours.values(), ...theirs.values()].find(followsLast);
  const isTight =
    kind === 'row' || (kind === 'item' && (last.passage.kind === 'item' || isLead(last.passage)));
  return known?.gap ?? (isTight ? '\n' : '\n\n');
}
