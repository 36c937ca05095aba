import type { Nodes, RootContent } from 'mdast';
import { visit } from 'unist-util-visit';
import { definitionsFor } from './definitions.ts';
import type { Span } from './edits.ts';
import { assertWithinLimits } from './limits.ts';
import { parseWhole } from './parse-whole.ts';
import { plainItem } from './plain-item.ts';
import { segmentsOf } from './segments.ts';

const BATCH_CHARS = 4_000;

/** The top-level blocks of a document. A list may come in several parts. Only offsets are kept in positions. */
export function parse(body: string, options?: { tables: boolean }): RootContent[] {
  assertWithinLimits(body);
  const blocks: RootContent[][] = [];
  let start = 0;
  const parseUpTo = (end: number) => {
    if (end > start) blocks.push(parseSegment(body, { start, end }, options));
    start = end;
  };
  for (const segment of segmentsOf(body)) {
    const item = plainItem(body, segment);
    if (item || segment.start - start >= BATCH_CHARS) parseUpTo(segment.start);
    if (!item) continue;
    blocks.push([item]);
    start = segment.end;
  }
  parseUpTo(body.length);
  return blocks.flat();
}

export function parseSegment(
  body: string,
  { start, end }: Span,
  options?: { tables: boolean },
): RootContent[] {
  const piece = body.slice(start, end);
  const definitions = definitionsFor(piece, body);
  const tree = parseWhole(definitions + piece, options);
  const shift = start - definitions.length;
  const moved = (offset = 0) => ({ line: 0, column: 0, offset: shift + offset });
  if (shift !== 0)
    visit(tree, (node) => {
      node.position = { start: moved(node.position?.start.offset), end: moved(node.position?.end.offset) };
    });
  return tree.children.filter((node) => endOf(node) > start);
}

export const startOf = (node: Nodes): number => node.position?.start.offset ?? 0;
export const endOf = (node: Nodes): number => node.position?.end.offset ?? 0;
