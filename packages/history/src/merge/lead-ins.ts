// Settles which lead-in a side's new entries stand under, before the list is put in order.
import { groupBy } from '@memfleet/base/files';
import { isLead } from '@memfleet/model/store';
import type { Piece } from './pieces.ts';
import { editsOf } from './rewordings.ts';

type ByKey = Map<string, Piece>;

/** One side's pieces by key. A new entry follows its list, if the other side has added, reworded or removed the lead-in. */
export function keyedWithLeads(own: Piece[], base: ByKey, other: ByKey): ByKey {
  const leadsOnlyIn = (one: ByKey, another: ByKey) =>
    new Set<string | undefined>(
      [...one.values()].flatMap(({ key, passage }) => (isLead(passage) && !another.has(key) ? key : [])),
    );
  const [added, removed] = [leadsOnlyIn(other, base), leadsOnlyIn(base, other)];
  const old = added.size + removed.size > 0 ? [...base.values()].filter(({ passage }) => !passage.depth) : [];
  const formers = new Map(
    [...editsOf(old, old.length > 0 ? own : []).successors].map(([was, now]) => [now, was]),
  );
  const lists = groupBy(old, ({ under }) => under);

  const underOf = (piece: Piece) => {
    const former = formers.get(piece);
    const isOrphaned = removed.has(piece.under);
    const guides =
      former && former.under === piece.under ? [former] : isOrphaned ? lists.get(piece.under) : [];
    const guide = guides
      ?.flatMap(({ key }) => other.get(key) ?? [])
      .find(
        ({ under }) => added.has(under) || (isOrphaned && under === base.get(piece.under as string)?.under),
      );
    return (guide ?? piece).under;
  };
  return new Map(
    own.map((piece) => {
      if (base.has(piece.key) || !piece.isEntry || isLead(piece.passage)) return [piece.key, piece];
      const twin = other.get(piece.key);
      const isTwinLed = isLead(twin?.passage.parent) && !isLead(piece.passage.parent);
      return [piece.key, { ...piece, under: isTwinLed ? twin?.under : underOf(piece) }];
    }),
  );
}
