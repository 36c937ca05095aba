import { applyEdits, type Edit, type Span } from './edits.ts';
import { endOf, startOf } from './parse.ts';
import { MAY_STAY_OPEN } from './segments.ts';
import type { MarkdownSource, Segment } from './source.ts';

export const COMMENT = /<!--[\s\S]*?-->/g;

export const isCommentBlock = (html: string): boolean =>
  html.trimStart().startsWith('<!--') && html.includes('-->');

/** The body without its top-level HTML comments. If any comment was removed, all line endings become LF. */
export function visibleText({ body, segmentsWith }: MarkdownSource): string {
  if (!body.includes('<!--')) return body.trim();
  const edits: Edit[] = [];
  for (const block of segmentsWith(/^ {0,3}<!--/gm).flatMap(commentBlocksIn)) {
    const lineBreaks = /[\r\n]*/y;
    lineBreaks.lastIndex = block.end;
    const end = block.end + (lineBreaks.exec(body)?.[0].length ?? 0);
    const rest = body.slice(block.start, end).replace(COMMENT, '');
    edits.push({ start: block.start, end, text: rest.trim() ? rest : '' });
  }
  return (edits.length > 0 ? applyEdits(body, edits).replace(/\r\n?/g, '\n') : body).trim();
}

function commentBlocksIn({ text, start, tree }: Segment): Span[] {
  // With no fence or other HTML around it, a line that starts with a comment is a block of its own.
  if (!MAY_STAY_OPEN.test(text) && !/^ +<!--|[\u2028\u2029]/m.test(text))
    return [...text.matchAll(/^<!--.*/gm)].map(({ 0: line, index }) => ({
      start: start + index,
      end: start + index + line.length,
    }));
  return tree()
    .children.filter((node) => node.type === 'html' && isCommentBlock(node.value))
    .map((node) => ({ start: startOf(node), end: endOf(node) }));
}
