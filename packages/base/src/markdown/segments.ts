import type { Span } from './edits.ts';
import { parseWhole } from './parse-whole.ts';

/**
 * A line that starts a block at the top level, unless a fence or an HTML block is open: text after a blank line, a
 * heading, a bullet or a fence, each in the first column.
 */
const BLOCK_START =
  /\n(?:[ \t]*\r?\n(?=\S)|(?=#{1,6} |[-*+] +(?![\s|:>-]|[*+](?:\s|$)|\d+[.)]|$)|```+[^`\r\n]*[\r\n]|~~~))/g;
const FENCE = /(`{3,})[^`\r\n]*[\r\n]|(~{3,})/y;
/** A fence or an HTML block, other than a comment that ends on its first line. */
export const MAY_STAY_OPEN = /^ {0,3}(?:```|~~~|<(?!!--.*-->))/m;

/**
 * Cuts a document into pieces whose blocks are the same alone as together. remark is slow,
 * and slower than linear on long lists, so it is given small pieces, and only those that matter.
 */
export function* segmentsOf(body: string): Generator<Span> {
  for (let start = 0, end = 0; start < body.length; start = end) {
    end = fenceEnd(body, start) ?? blockEnd(body, start);
    yield { start, end };
  }
}

/** Whether the segment is one fenced code block. */
export const isFence = (segment: string): boolean => fenceEnd(segment, 0) === segment.length;

function fenceEnd(body: string, start: number): number | undefined {
  FENCE.lastIndex = start;
  const [, backticks, tildes] = FENCE.exec(body) ?? [];
  const marks = backticks ?? tildes;
  if (!marks) return undefined;
  const closing = new RegExp(`[\\r\\n] {0,3}${marks[0]}{${marks.length},}[ \\t]*(?:\\r\\n?|\\n|$)`, 'g');
  closing.lastIndex = start;
  return closing.test(body) ? closing.lastIndex : body.length;
}

function blockEnd(body: string, start: number): number {
  let end = nextBlockStart(body, start);
  while (end < body.length && staysOpen(body.slice(start, end)))
    end = nextBlockStart(body, end + (end - start));
  return end;
}

function nextBlockStart(body: string, from: number): number {
  BLOCK_START.lastIndex = from;
  return BLOCK_START.test(body) ? BLOCK_START.lastIndex : body.length;
}

/** Whether a fence or an HTML block is still open at the end. If so, a heading added there is not parsed as one. */
const staysOpen = (text: string) =>
  MAY_STAY_OPEN.test(text) && parseWhole(`${text}#`).children.at(-1)?.type !== 'heading';
