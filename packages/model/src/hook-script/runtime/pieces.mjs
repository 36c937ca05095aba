import { isRuleHeading, soundsLikeRule } from './hard-rules.mjs';
import { visibleLines } from './lines.mjs';

/**
 * Lines that belong together: a heading, a paragraph, a list item with its children, a table row or a fence.
 * @typedef {object} Piece
 * @property {string} text
 * @property {Piece[]} context The file's label, the headings and the table head that it stands under.
 * @property {boolean} spaced A blank line comes before it.
 * @property {number} [depth] Of a heading.
 * @property {boolean} [isKept] A `memfleet:keep` comment is in it or before it.
 */

const KEEP = /<!--\s*memfleet:keep\s*-->/;
export const STARTS_PIECE = /^(?:[-*+] |\d+[.)] |\||#{1,6} |```|~~~)/;

/**
 * Cuts a file into pieces, less the frontmatter and comment blocks that an import would have hidden too.
 * @param {string} label
 * @param {string} text
 * @returns {Piece[]}
 */
export const piecesOf = (label, text) => piecesFrom(label, visibleLines(text));

/** @param {string} label @param {Iterable<import('./lines.mjs').Line>} lines */
export function piecesFrom(label, lines) {
  /** @type {Piece[]} */
  const pieces = [];
  /** @type {Piece[]} */
  let headings = [{ text: label, context: [], spaced: true, depth: 0 }];
  /** @type {Piece | undefined} */
  let tableHead;
  let gap = '\n\n';
  let isKept = false;

  for (const { line, fenced, comment } of lines) {
    const last = pieces.at(-1);
    isKept ||= !fenced && KEEP.test(comment ?? line);
    if (!fenced && line.trim() === '') {
      if (!comment) gap += '\n';
      continue;
    }
    const spaced = gap.length > 1;
    const isTableRule = /^\|[\s:|-]+$/.test(line) && !spaced;
    const runsOn = /^\s/.test(line) || (!spaced && !STARTS_PIECE.test(line));
    if (last && last.depth === undefined && (fenced || isTableRule || runsOn)) {
      last.text += gap + line;
      last.isKept ||= isKept;
      if (isTableRule && !fenced) tableHead = last;
    } else {
      const depth = /^#{1,6}(?= )/.exec(line)?.[0].length;
      if (depth) headings = headings.filter((heading) => (heading.depth ?? 0) < depth);
      if (!line.startsWith('|') || spaced) tableHead = undefined;
      const context = tableHead ? [...headings, tableHead] : headings;
      /** @type {Piece} */
      const piece = { text: line, context, spaced, depth, isKept };
      pieces.push(piece);
      if (depth) headings = [...headings, piece];
    }
    gap = '\n';
    isKept = false;
  }
  return pieces;
}

/** A rough test, by the piece's own words and its headings. @param {Piece} piece */
export function isHardRule(piece) {
  if (piece.depth !== undefined) return false;
  return (
    soundsLikeRule(piece.text) || piece.context.some(({ text, depth }) => depth !== 0 && isRuleHeading(text))
  );
}
