import { excerpt, formatNumber, MemfleetError } from '../files/index.ts';

/** Text that is refused because parsing it could take minutes, fill the heap or overflow the stack. */
export class MarkdownLimitError extends Error {}

const MAX_NESTING = 100;
const MAX_CHARS = 4 * 1024 * 1024;
const MAX_LINES = 25_000;
const MAX_MARKS = 200_000;
/** remark takes more than linear time within one block. */
const MAX_MARKS_IN_A_PIECE = 10_000;
const MAX_CHARS_IN_A_PIECE = 250_000;

const DEEP_CONTAINERS = new RegExp(
  `^(?:[ \\t]*(?:>|(?:[-*+]|\\d{1,9}[.)])[ \\t])){${MAX_NESTING + 1}}|^[ \\t]{${MAX_NESTING * 4},}(?:>|[-*+]|\\d+[.)])`,
  'm',
);
const MARK = /[\n*_[\]<>`|\\&]/g;

const LINE_END = /\n|\r(?!\n)/g;

function hasMore(pattern: RegExp, text: string, most: number): boolean {
  pattern.lastIndex = 0;
  let count = 0;
  while (text.length > most && count <= most && pattern.test(text)) count++;
  return count > most;
}

const tooMany = (subject: string, most: number, of: string) =>
  new MarkdownLimitError(`${subject} has more than ${formatNumber(most)} ${of}`);

export function assertWithinLimits(body: string): void {
  if (body.length > MAX_CHARS) throw tooMany('it', MAX_CHARS, 'chars');
  if (hasMore(LINE_END, body, MAX_LINES)) throw tooMany('it', MAX_LINES, 'lines');
  if (hasMore(MARK, body, MAX_MARKS)) throw tooMany('it', MAX_MARKS, 'lines and marks');
}

export function assertParsable(piece: string): void {
  const block = () => `the block at "${excerpt(piece, 24)}"`;
  if (piece.length > MAX_CHARS_IN_A_PIECE) throw tooMany(block(), MAX_CHARS_IN_A_PIECE, 'chars');
  if (hasMore(MARK, piece, MAX_MARKS_IN_A_PIECE))
    throw tooMany(block(), MAX_MARKS_IN_A_PIECE, 'lines and marks');
  if (DEEP_CONTAINERS.test(piece))
    throw new MarkdownLimitError(`lists or quotes nest more than ${MAX_NESTING} deep`);
}

/** Names the file if its Markdown is past a limit. */
export function parsing<T>(file: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof MarkdownLimitError)) throw error;
    throw new MemfleetError(error.message, {
      code: 'past-limit',
      file,
      nextStep: 'memfleet does not read such Markdown. Simplify the file.',
    });
  }
}
