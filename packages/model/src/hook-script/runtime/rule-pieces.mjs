import { isHardRule } from './pieces.mjs';

/** @param {import('./pieces.mjs').Piece} piece */
const endsInColon = ({ text, depth }) => depth === undefined && /[:：][*_]*\s*$/.test(text);
/** @param {import('./pieces.mjs').Piece} piece */
const canBeLedIn = ({ text }) => /^(?:[-*+] |\d+[.)] |\||```|~~~)/.test(text);

/**
 * The pieces that are rules. A line that ends in a colon goes with the list, table or fence below it.
 * @param {import('./pieces.mjs').Piece[]} pieces
 */
export function rulesWithLeadIns(pieces, isRule = isHardRule) {
  const kept = new Set();
  /** @type {import('./pieces.mjs').Piece | undefined} */
  let leadIn;
  for (const piece of pieces) {
    if (!canBeLedIn(piece)) leadIn = undefined;
    if (isRule(piece) || (leadIn && isRule(leadIn))) kept.add(piece).add(leadIn);
    if (!leadIn && endsInColon(piece)) leadIn = piece;
  }
  return pieces.filter((piece) => kept.has(piece));
}

/** @param {import('./pieces.mjs').Piece} piece */
const isMarkedToKeep = (piece) =>
  piece.depth === undefined && [piece, ...piece.context].some(({ isKept }) => isKept);

/**
 * The hard rules, and what is marked to keep. A table or a run of steps comes whole or not at all.
 * @param {import('./pieces.mjs').Piece[]} pieces
 */
export function rulesAmong(pieces, isRule = isHardRule) {
  /** @type {import('./pieces.mjs').Piece[][]} */
  const runs = [];
  let lastKind;
  for (const piece of pieces) {
    const kind = /^\||^\d+[.)] /.exec(piece.text)?.[0].at(-1);
    if (kind && kind === lastKind) runs.at(-1)?.push(piece);
    else runs.push([piece]);
    lastKind = kind;
  }
  const whole = new Set(
    runs.filter((run) => run.some((piece) => isRule(piece) || isMarkedToKeep(piece))).flat(),
  );
  return rulesWithLeadIns(pieces, (piece) => whole.has(piece));
}
