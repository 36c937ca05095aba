import type { Root } from 'mdast';
import type { Span } from './edits.ts';
import { bodyStart } from './frontmatter.ts';
import { assertWithinLimits } from './limits.ts';
import { parseSegment } from './parse.ts';
import { segmentsOf } from './segments.ts';

export interface MarkdownSource {
  /** The text after any BOM and frontmatter. */
  body: string;
  offset: number;
  /** @internal The segments in which the pattern, which must be global, has a match. */
  segmentsWith(pattern: RegExp): Segment[];
}

/** @internal */
export interface Segment extends Span {
  text: string;
  /** Parses the segment on each call. Avoid it where you can: parsing is the slowest thing that memfleet does. */
  tree(): Root;
}

export function sourceOf(text: string): MarkdownSource {
  const offset = bodyStart(text);
  const body = text.slice(offset);
  return {
    body,
    offset,
    segmentsWith(pattern) {
      const nextMatch = (from: number) => {
        pattern.lastIndex = from;
        return pattern.exec(body)?.index;
      };
      const found: Segment[] = [];
      let match = nextMatch(0);
      if (match === undefined) return found;
      assertWithinLimits(body);
      for (const span of segmentsOf(body)) {
        if (match >= span.end) continue;
        found.push({
          ...span,
          text: body.slice(span.start, span.end),
          tree: () => ({ type: 'root', children: parseSegment(body, span) }),
        });
        match = nextMatch(span.end);
        if (match === undefined) break;
      }
      return found;
    },
  };
}
