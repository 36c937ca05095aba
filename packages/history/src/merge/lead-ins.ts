// Settles which lead-in a side's new entries stand under, before the list is put in order.
import { groupBy } from '@memfleet/base/files';
import { isLead } from '@memfleet/model/store';
import type { Piece } from './pieces.ts';
import { editsOf } from './rewordings.ts';

type ByKey = Map<string, Piece>;

/** One side's pieces by key. A new entry follows the list that it is in, if the other side has reworded or added its lead-in. */
export function keyedWithLeads(own: Piece[], base: ByKey, other: ByKey): ByKey {
  const isNewLead = (key = '') => isLead(other.get(key)?.passage) && !base.has(key);
  const [leads, hasNewLead] = [
    new Set(own.filter(({ passage }) => isLead(passage)).map(({ key }) => key)),
    [...other.keys()].some(isNewLead),
  ];
  const formers = new Map(
    hasNewLead ? [...editsOf([...base.values()], own).successors].map(([old, now]) => [now, old]) : [],
  );
  const lists = groupBy(
    hasNewLead ? [...base.values()].filter(({ passage }) => !passage.depth) : [],
    ({ under }) => under,
  );

  const underOf = (piece: Piece) => {
    const former = formers.get(piece);
    const hasLostLead = leads.has(piece.under ?? '') && !other.has(piece.under ?? '');
    const guides =
      former && former.under === piece.under ? [former] : hasLostLead ? lists.get(piece.under) : [];
    return guides?.map(({ key }) => other.get(key)?.under).find(isNewLead) ?? piece.under;
  };
  return new Map(
    own.map((piece) => {
      if (base.has(piece.key) || !piece.isEntry || isLead(piece.passage)) return [piece.key, piece];
      const under = underOf(piece);
      // If both sides have added the same words under different lead-ins, those are two entries.
      const isScoped =
        piece.passage.links.length === 0 &&
        other.has(piece.key) &&
        other.get(piece.key)?.under !== piece.under;
      const key = isScoped ? `${piece.key}\0${under}` : piece.key;
      return [key, key === piece.key && under === piece.under ? piece : { ...piece, key, under }];
    }),
  );
}
