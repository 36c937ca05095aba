import { groupBy, memoize, sha256 } from '@memfleet/base/files';
import { conflictMark, conflictsIn, markOffset, PIN } from '@memfleet/model/store';
import { withoutMarks } from './entries.ts';
import type { Piece } from './pieces.ts';
import { editsOf } from './rewordings.ts';
import { changedOne, mapSides, OPPOSITES, type Sides } from './tree.ts';

/** What becomes of entries, as decided over all lists of a store, since an entry may have moved from one to another. */
export interface Fates {
  /** It stays although one side has deleted it. */
  stays(piece: Piece): boolean;
  /** It goes although one side has put it in this list. */
  goes(piece: Piece): boolean;
  /** The entry's text with the pin and the conflict mark that it should have after the merge. */
  marked(piece: Piece, text: string): string;
}

export const conflictId = (text: string): string => sha256(text).slice(0, 4);
export const keepOne = (id: string): string =>
  conflictMark(id, 'versions differ; keep one, without this note');

const isPinned = (piece: Pick<Piece, 'text'> | undefined) => piece?.text.includes(PIN) ?? false;
const conflictOf = (piece: Pick<Piece, 'text'> | undefined) => conflictsIn(piece?.text ?? '')[0]?.id;

export function fatesOf(
  entries: Sides<Piece[]>,
  { isList, oursWins }: { isList(file: string): boolean; oursWins: boolean },
): Fates {
  const edits = mapSides(entries, (side) => editsOf(entries.base, side));
  const [kept, dropped] = [new Set<string>(), new Set<string>()];
  const marks = new Map<string, { pin: boolean; conflict: string | undefined }>();
  /** The list in which one side pinned an entry. The entry stays there, even if the other side has folded it. */
  const pinnedIn = new Map<string, string>();
  const twins = mapSides(entries, (all) => groupBy(all, ({ wording }) => wording));
  const placesOf = memoize((wording: string) =>
    mapSides(twins, (all) => new Set(all.get(wording)?.map(({ scope }) => scope)).size),
  );

  for (const old of entries.base) {
    const { wording } = old;
    const now = mapSides(edits, ({ has, successors }) => has.get(wording) ?? successors.get(old));
    const { ours, theirs } = now;
    // A line with no file that a side has copied under other words is a new entry there, whatever becomes of the old one.
    const places = placesOf(wording);
    const isCopied = !old.file && Math.max(places.ours, places.theirs) > places.base;
    if (!isCopied && (ours?.wording !== wording || theirs?.wording !== wording)) dropped.add(wording);
    // The same words under two headings are two entries, which only the merge of their list can tell apart.
    if (twins.base.get(wording)?.length !== 1) continue;
    for (const [side, other] of OPPOSITES) {
      const piece = now[side];
      if (piece?.wording !== wording || !isPinned(piece) || isPinned(old)) continue;
      if (!now[other]) kept.add(wording);
      if (!isPinned(now[other])) pinnedIn.set(wording, piece.list);
    }
    if (!ours || !theirs) continue;

    const own = { pin: changedOne(mapSides(now, isPinned)), conflict: changedOne(mapSides(now, conflictOf)) };
    if (new Set([wording, ours.wording, theirs.wording]).size === 3) {
      // A fold's line only sums up the fold, so either wording will do.
      if (oursWins || (old.file && isList(old.file))) dropped.add(theirs.wording);
      else own.conflict = conflictOf(old) ?? conflictId(wording);
    }
    marks.set(ours.wording, own).set(theirs.wording, own);
  }

  // If two sides settle one conflict in different ways, each has deleted what the other chose.
  for (const [conflict, versions] of groupBy(entries.base.filter(conflictOf), conflictOf)) {
    const [ours = [], theirs = []] = [edits.ours, edits.theirs].map(({ has, successors }) =>
      versions.flatMap((old) => has.get(old.wording) ?? successors.get(old) ?? []),
    );
    const isAgreed = ours.some(({ wording }) => theirs.some((other) => other.wording === wording));
    if (oursWins || isAgreed || ours.length !== 1 || theirs.length !== 1) continue;
    for (const piece of [...ours, ...theirs]) {
      kept.add(piece.wording);
      marks.set(piece.wording, { pin: isPinned(piece), conflict });
    }
  }

  return {
    stays: ({ wording, list, text }) =>
      kept.has(wording) || (!dropped.has(wording) && pinnedIn.get(wording) === list && isPinned({ text })),
    goes: ({ wording, list }) =>
      (dropped.has(wording) && !kept.has(wording)) || (pinnedIn.get(wording) ?? list) !== list,
    marked({ wording, passage }, text) {
      const own = marks.get(wording);
      if (!own || (own.pin === isPinned({ text }) && own.conflict === conflictOf({ text }))) return text;
      const bare = withoutMarks(text);
      const at = markOffset(passage, bare);
      const added = [own.pin && PIN, own.conflict && keepOne(own.conflict)].filter(Boolean);
      return [bare.slice(0, at), ...added].join(' ') + bare.slice(at);
    },
  };
}
