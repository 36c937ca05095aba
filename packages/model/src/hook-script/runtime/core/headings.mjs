import { STARTS_PIECE } from '../pieces.mjs';

export const MARKER = /[ \t]?<!--\s*memfleet:(keep|drop)\s*-->/g;

const TAG_LINE = /^<(\/?)([a-z][\w-]*)>\s*$/i;
const DIVIDER = /^ {0,3}(?:[-*_=] *){3,}$/;
const COULD_BE_TITLE = /^[^\s<>].{0,80}(?<![.!。！])$/;

/**
 * Gives the lines one way to divide a text, since `piecesFrom` knows only `#` headings and blank lines. Some personas
 * use XML tags or underlines. A marker on a line of its own moves to the end of the line that it is about.
 * @param {import('../lines.mjs').Line[]} lines
 * @returns {Generator<import('../lines.mjs').Line>}
 */
export function* withPlainHeadings(lines) {
  const blank = { line: '', fenced: false };
  const closedTags = new Set(lines.filter(({ fenced }) => !fenced).map(({ line }) => line.trim()));
  let marker = '';
  let startsBlock = true;
  for (const [index, { line, fenced, comment }] of lines.entries()) {
    const next = lines[index + 1];
    if (fenced) {
      yield { line, fenced };
      if (!next?.fenced && !/^\s/.test(next?.line ?? '')) yield blank;
      continue;
    }
    marker = comment?.match(MARKER)?.[0] ?? marker;
    if (comment && !line.trim()) continue;

    const [, slash, tag] = TAG_LINE.exec(line) ?? [];
    const underline = /^(=|-)\1{2,}\s*$/.exec(next?.line ?? '')?.[1];
    /** @type {string} */
    let plain = DIVIDER.test(line) ? '' : line.replace(/^ {1,3}(?=#{1,6} )/, startsBlock ? '' : '$&');
    if (tag && closedTags.has(`</${tag}>`))
      plain = slash || next?.line.startsWith('#') ? '' : `## ${tag.replace(/[_-]/g, ' ')}`;
    else if (underline && startsBlock && COULD_BE_TITLE.test(plain) && !STARTS_PIECE.test(plain))
      plain = `${underline === '=' ? '#' : '##'} ${plain}`;

    const isBlank = plain.trim() === '';
    if (marker && /^\S/.test(plain) && !STARTS_PIECE.test(plain)) yield blank;
    yield { line: isBlank ? '' : plain + marker, fenced };
    if (!isBlank) marker = '';
    startsBlock = isBlank || plain.startsWith('#');
  }
}
