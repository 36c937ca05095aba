import { soundsLikeRule } from '../hard-rules.mjs';
import { visibleLines } from '../lines.mjs';
import { piecesFrom } from '../pieces.mjs';
import { splitSentences } from '../text.mjs';
import { joinBlocks } from './blocks.mjs';
import { MARKER, withPlainHeadings } from './headings.mjs';

/**
 * @typedef {{ as: 'keep' | 'drop', directly: boolean }} Mark
 * @typedef {{ text: string, depth: number, marked?: Mark['as'] }} Heading
 */

/**
 * The least that a core can take from a source: a piece, or a sentence of a long paragraph.
 * @typedef {object} Excerpt
 * @property {string} source
 * @property {import('../pieces.mjs').Piece} piece
 * @property {'paragraph' | 'item' | 'table-head' | 'row' | 'code' | 'other'} kind
 * @property {string} text Word for word.
 * @property {string} [joint] What stood between it and the excerpt before, in the same paragraph.
 * @property {Heading[]} headings Those above it, outermost first.
 * @property {Excerpt[]} needs What it makes no sense without, such as the line that introduces its list.
 * @property {Excerpt[]} [block] The table or the steps that it is part of, which a core has whole or not at all.
 * @property {Mark} [marked] From a `<!-- memfleet:… -->` marker on it, or on a heading above it.
 */

const LONG_PARAGRAPH = 600;
/** Indented lines, steps and a table without outer bars all run on from a paragraph's first line. */
const HAS_STRUCTURE = /\n(?:\s|\**step \d|:?-+:? *\|)/i;

/** A line that announces what follows: it ends in a colon or an arrow, or is nothing but bold. @param {Excerpt} excerpt */
export const isLeadIn = ({ kind, text }) =>
  kind === 'paragraph' && (/[:：→][*_\s]*$/.test(text) || /^(\*\*|__)[^*_\n]+\1$/.test(text.trim()));

/** @param {string} source @param {string} text @returns {Excerpt[]} */
export function excerptsOf(source, text) {
  const pieces = piecesFrom(source, withPlainHeadings([...visibleLines(text)]));
  /** @type {Excerpt[]} */
  const excerpts = [];
  /** @type {Heading[]} */
  let headings = [];
  /** @type {Excerpt | undefined} */
  let leadIn;
  /** @type {Excerpt | undefined} */
  let tableHead;

  for (const [index, piece] of pieces.entries()) {
    const next = pieces[index + 1];
    const kind = kindOf(piece.text);
    const markable = kind === 'code' ? (piece.text.split('\n', 1)[0] ?? '') : piece.text;
    const mark = /** @type {Mark['as'] | undefined} */ ([...markable.matchAll(MARKER)][0]?.[1]);
    let written = markable.replace(MARKER, '') + piece.text.slice(markable.length);
    const { depth } = piece;
    if (depth) {
      written = written.replace(/^#+ | #+\s*$|\*\*|`|<!--[^>]*-->/g, '').trim();
      headings = headings.filter((heading) => heading.depth < depth);
      leadIn = undefined;
      // A heading with nothing under it can be a rule by itself.
      const isEmpty = !next || (next.depth ?? depth + 1) <= depth;
      if (!(isEmpty && soundsLikeRule(written))) {
        headings = [...headings, { text: written, depth, marked: mark }];
        continue;
      }
    }

    const previous = excerpts.at(-1);
    const continuesList = kind === 'row' || (kind === 'item' && previous?.kind === 'item');
    if (previous !== leadIn && !continuesList) leadIn = undefined;
    if (kind === 'code' && previous?.kind === 'item' && previous.headings === headings) leadIn = previous;
    if (kind !== 'row') tableHead = undefined;
    const as = mark ?? headings.findLast(({ marked }) => marked)?.marked;
    const marked = as && { as, directly: mark !== undefined };
    const needs = [leadIn, tableHead].filter((needed) => needed !== undefined);
    const isLong = kind === 'paragraph' && written.length > LONG_PARAGRAPH && !HAS_STRUCTURE.test(written);
    for (const part of isLong ? sentencesOf(written) : [{ text: written }])
      excerpts.push({ source, piece, kind, headings, needs, marked, ...part });

    const last = /** @type {Excerpt} */ (excerpts.at(-1));
    if (kind === 'table-head') tableHead = last;
    if (kind === 'code' && leadIn?.kind === 'item') leadIn = undefined;
    // A list spells out the rule that it follows, if that announces it or no blank line is between them.
    const isJoined = !next?.spaced || /\b(?:these|following|below)\b/i.test(last.text);
    const opensList = kind === 'paragraph' && next && isJoined && kindOf(next.text) === 'item';
    if (!depth && (isLeadIn(last) || (opensList && soundsLikeRule(last.text)))) leadIn = last;
  }
  joinBlocks(excerpts);
  return excerpts;
}

/** @param {string} text @returns {Excerpt['kind']} */
function kindOf(text) {
  if (/^\s*(?:```|~~~)/.test(text)) return 'code';
  if (/^\s*(?:[-*+]|\d+[.)]) /.test(text)) return 'item';
  if (text.startsWith('|')) return /\n\|[ \t:|-]+$/m.test(text) ? 'table-head' : 'row';
  return /^(?:>|<[a-z/]| {4})/i.test(text) ? 'other' : 'paragraph';
}

/** Never cuts inside bold, a code span or brackets. @param {string} paragraph */
function sentencesOf(paragraph) {
  /** @param {string} text */
  const isOpen = (text) =>
    ['**', '`'].some((mark) => text.split(mark).length % 2 === 0) ||
    text.split(/[([]/).length > text.split(/[)\]]/).length;
  /** @type {{ text: string, joint?: string }[]} */
  const sentences = [];
  const fragments = splitSentences(paragraph);
  let whole = '';
  /** @type {string | undefined} */
  let joint;
  for (const [index, fragment] of fragments.entries()) {
    whole += fragment;
    const next = fragments[index + 1];
    // A quoted question does not end its sentence: `ask "why?" and wait`.
    if (next && whole.length < LONG_PARAGRAPH * 4 && (/^[\p{Ll},;—–]/u.test(next) || isOpen(whole))) continue;
    sentences.push({ text: whole.trimEnd(), joint });
    joint = whole.slice(whole.trimEnd().length);
    whole = '';
  }
  return sentences;
}
