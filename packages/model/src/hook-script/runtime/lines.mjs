/**
 * @typedef {object} Line
 * @property {string} line
 * @property {boolean} fenced It follows the line that opens a fence.
 * @property {string} [comment] The line as it was, if it started with a comment.
 */

const FRONTMATTER = /^\uFEFF?(?:---[ \t]*\r?\n(?:[\s\S]*?\n)??---[ \t]*(?:\r?\n|$))?/;

/**
 * A file's lines, less the frontmatter and the comments that Claude Code hides.
 * @param {string} text
 * @returns {Generator<Line & { start: number }>}
 */
export function* visibleLines(text) {
  const lastCommentEnd = text.lastIndexOf('-->');
  const [plain, orComment] = [/([^\r\n]*)\r?\n?/y, /((?: {0,3}<!(?=--)[\s\S]*?-->)?[^\r\n]*)\r?\n?/y];
  let fence = '';
  for (let start = FRONTMATTER.exec(text)?.[0].length ?? 0; start < text.length; ) {
    const pattern = fence || lastCommentEnd < start ? plain : orComment;
    pattern.lastIndex = start;
    const raw = pattern.exec(text)?.[1] ?? '';
    const comment = pattern === orComment && /^ {0,3}<!--/.test(raw) ? raw : undefined;
    const line = comment ? raw.replace(/<!--[\s\S]*?-->/g, '') : raw;
    yield { line, fenced: fence !== '', comment, start };
    start = pattern.lastIndex;
    const marker = /^\s*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (!fence) fence = marker ?? '';
    else if (marker?.startsWith(fence) && line.trim() === marker) fence = '';
  }
}
