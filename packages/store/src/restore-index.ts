import { lineEndingOf, withLineEnding } from '@memfleet/files';
import { ancestorsOf, type Passage } from '@memfleet/markdown';
import { withoutPin } from './pin.ts';
import { outlineIndex, type Store } from './read.ts';

/** A passage of one version of an index. */
interface Piece {
  /** The same in every version that has it. */
  key: string;
  passage: Passage;
  text: string;
  /** The key of the passage before it, and the space between the two. */
  after: string | undefined;
  gap: string;
}

type Version = Pick<Store, 'indexText' | 'passages' | 'memories'>;

function piecesOf({ indexText, passages }: Version): Piece[] {
  const counts = new Map<string, number>();
  const pieces: Piece[] = [];
  for (const passage of passages) {
    const text = indexText.slice(passage.start, passage.end);
    // A line with a link is the same line under any heading.
    const wording = `${passage.links.length > 0 ? '' : passage.parent?.text}\n${withoutPin(text).replaceAll('\r', '')}`;
    const count = counts.get(wording) ?? 0;
    counts.set(wording, count + 1);
    const last = pieces.at(-1);
    const gap = last ? indexText.slice(last.passage.end, passage.start) : '';
    pieces.push({ key: `${count} ${wording}`, passage, text, after: last?.key, gap });
  }
  return pieces;
}

/**
 * Reverses the change from `original` to `applied` in the `current` index, and keeps what was written since. Passages
 * are compared one by one, so edits never conflict and the time is linear. `stays` are passages that the change added
 * and that must be kept.
 */
export function indexBefore(
  { original, applied, current }: Record<'original' | 'applied' | 'current', Version>,
  stays: ReadonlySet<Passage>,
): string {
  const [before, after, now] = [original, applied, current].map(piecesOf) as [Piece[], Piece[], Piece[]];
  const keysOf = (pieces: Piece[]) => new Set(pieces.map(({ key }) => key));
  const withAncestors = (all: Piece[], isChosen: (piece: Piece) => boolean) => {
    const wanted = new Set(all.filter(isChosen).flatMap(({ passage }) => [...ancestorsOf(passage), passage]));
    return all.filter(({ passage }) => wanted.has(passage));
  };
  const [wasBefore, wasAfter] = [keysOf(before), keysOf(after)];
  const kept = withAncestors(
    now,
    ({ key, passage }) => wasBefore.has(key) || !wasAfter.has(key) || stays.has(passage),
  );
  const isKept = keysOf(kept);
  // If a file was never moved and has a new index line, its old line is not restored: the two could contradict each
  // other.
  const stayed = new Set(applied.memories.map(({ file }) => file));
  const newPassages = new Set(
    now.filter(({ key }) => !wasAfter.has(key) && !wasBefore.has(key)).map(({ passage }) => passage),
  );
  const reworded = new Set(
    current.memories
      .filter(({ entries }) => entries.some(({ passage }) => newPassages.has(passage)))
      .map(({ file }) => file),
  );
  const outdated = new Set(
    original.memories
      .filter(({ file }) => file && stayed.has(file) && reworded.has(file))
      .flatMap(({ entries }) => entries.map(({ passage }) => passage)),
  );
  const returning = new Set(
    withAncestors(before, ({ key, passage }) => !wasAfter.has(key) && !outdated.has(passage)),
  );

  // Each passage comes back behind the nearest one above it that is still there.
  const behind = new Map<string | undefined, Piece[]>();
  let anchor: string | undefined;
  for (const piece of before) {
    if (isKept.has(piece.key)) anchor = piece.key;
    else if (returning.has(piece)) (behind.get(anchor) ?? behind.set(anchor, []).get(anchor))?.push(piece);
  }
  const [textsBefore, textsAfter] = [before, after].map(
    (all) => new Map(all.map(({ key, text }) => [key, text])),
  );
  const repinned = (piece: Piece) =>
    piece.text === textsAfter?.get(piece.key)
      ? { ...piece, text: textsBefore?.get(piece.key) ?? piece.text }
      : piece;
  const pieces = [
    ...(behind.get(undefined) ?? []),
    ...kept.flatMap((piece) => [repinned(piece), ...(behind.get(piece.key) ?? [])]),
  ];
  return joined(
    pieces,
    before,
    current.passages.length > 0 || original.passages.length === 0 ? current : original,
  );
}

/** Both sides' changes to a file of entries. Where both have reworded one, both wordings stay. */
export function mergeEntries(texts: Record<'base' | 'ours' | 'theirs', string>): string {
  const versionOf = (indexText: string): Version => ({
    indexText,
    passages: outlineIndex(indexText),
    memories: [],
  });
  // Applying their change is the same as reversing a change from theirs to the base.
  const [applied, current, original] = [
    versionOf(texts.base),
    versionOf(texts.ours),
    versionOf(texts.theirs),
  ];
  return indexBefore({ original, applied, current }, new Set());
}

/** `frame` gives the frontmatter, the end and the line endings. */
function joined(pieces: Piece[], original: Piece[], { indexText, passages }: Version): string {
  const ending = lineEndingOf(indexText);
  const originals = new Map(original.map((piece) => [piece.key, piece]));
  const gapBetween = (last: Piece, piece: Piece) => {
    const known = [originals.get(piece.key), piece].find((one) => one?.after === last.key);
    const { kind } = piece.passage;
    const isRun = kind === 'row' || (kind === 'item' && last.passage.kind === 'item');
    return known?.gap ?? (isRun ? '\n' : '\n\n');
  };
  const body = pieces.map(
    (piece, at) => (at > 0 ? gapBetween(pieces[at - 1] as Piece, piece) : '') + piece.text,
  );
  const start = indexText.slice(0, passages[0]?.start);
  return (
    start +
    withLineEnding(body.join(''), ending) +
    (body.length > 0 ? indexText.slice(passages.at(-1)?.end) : '')
  );
}
