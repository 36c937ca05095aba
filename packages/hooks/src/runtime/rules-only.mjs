import { isHardRule } from './pieces.mjs';

/** @param {import('./pieces.mjs').Piece} piece */
const endsInColon = ({ text, depth }) => depth === undefined && /[:：][*_]*\s*$/.test(text);
/** @param {import('./pieces.mjs').Piece} piece */
const canBeLedIn = ({ text }) => /^(?:[-*+] |\d+[.)] |\||```|~~~)/.test(text);

/**
 * The hard rules among a file's pieces. A line that ends in a colon goes with the list, table or fence below it.
 * @param {import('./pieces.mjs').Piece[]} pieces
 */
export function onlyRules(pieces) {
  const kept = new Set();
  /** @type {import('./pieces.mjs').Piece | undefined} */
  let leadIn;
  for (const piece of pieces) {
    if (!canBeLedIn(piece)) leadIn = undefined;
    if (isHardRule(piece) || (leadIn && isHardRule(leadIn))) kept.add(piece).add(leadIn);
    if (!leadIn && endsInColon(piece)) leadIn = piece;
  }
  return pieces.filter((piece) => kept.has(piece));
}
