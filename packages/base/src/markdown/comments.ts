import { visit } from 'unist-util-visit';
import type { Span } from './edits.ts';
import { endOf, startOf } from './parse.ts';
import { sourceOf } from './source.ts';
import { COMMENT } from './visible.ts';

interface Comment extends Span {
  text: string;
}

/** The HTML comments of a document, except those inside code spans and code blocks. */
export function findComments(text: string): Comment[] {
  const { offset, segmentsWith } = sourceOf(text);
  const comments: Comment[] = [];
  for (const { tree } of segmentsWith(/<!--/g))
    visit(tree(), 'html', (node) => {
      const start = offset + startOf(node);
      for (const { 0: whole, index } of text.slice(start, offset + endOf(node)).matchAll(COMMENT))
        comments.push({
          text: whole.slice('<!--'.length, -'-->'.length).trim(),
          start: start + index,
          end: start + index + whole.length,
        });
    });
  return comments;
}
