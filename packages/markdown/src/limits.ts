import { formatNumber } from '@memfleet/files';

/** Text that is refused because parsing it could take minutes, fill the heap or overflow the stack. */
export class MarkdownLimitError extends Error {}

export const MAX_NESTING = 100;
const MAX_CHARS = 4 * 1024 * 1024;
const MAX_MARKS = 500_000;
/** remark takes more than linear time within one block. */
const MAX_MARKS_IN_A_PIECE = 10_000;

const DEEP_CONTAINERS = new RegExp(
  `^(?:[ \\t]*(?:>|(?:[-*+]|\\d{1,9}[.)])[ \\t])){${MAX_NESTING + 1}}|^[ \\t]{${MAX_NESTING * 4},}(?:>|[-*+]|\\d+[.)])`,
  'm',
);
const MARK = /[\n*_[\]<>`|\\&]/g;

function hasMoreMarks(text: string, most: number): boolean {
  MARK.lastIndex = 0;
  let count = 0;
  while (text.length > most && count <= most && MARK.test(text)) count++;
  return count > most;
}

export function assertWithinLimits(body: string): void {
  if (body.length > MAX_CHARS)
    throw new MarkdownLimitError(`it has more than ${formatNumber(MAX_CHARS)} chars`);
  if (hasMoreMarks(body, MAX_MARKS))
    throw new MarkdownLimitError(`it has more than ${formatNumber(MAX_MARKS)} lines and marks`);
}

export function assertParsable(piece: string): void {
  if (DEEP_CONTAINERS.test(piece))
    throw new MarkdownLimitError(`lists or quotes nest more than ${MAX_NESTING} deep`);
  if (hasMoreMarks(piece, MAX_MARKS_IN_A_PIECE))
    throw new MarkdownLimitError(
      `one block has more than ${formatNumber(MAX_MARKS_IN_A_PIECE)} lines and marks`,
    );
}
