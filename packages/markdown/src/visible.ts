import { applyEdits, type Edit } from './edits.ts';
import { endOf, startOf } from './parse.ts';
import type { MarkdownSource } from './source.ts';

export const COMMENT = /<!--[\s\S]*?-->/g;

export const isCommentBlock = (html: string): boolean =>
  html.trimStart().startsWith('<!--') && html.includes('-->');

/** The body less its top-level HTML comments. Line endings turn into LF only where one was removed. */
export function visibleText({ body, segmentsWith }: MarkdownSource): string {
  if (!body.includes('<!--')) return body.trim();
  const edits: Edit[] = [];
  for (const node of segmentsWith(/^ {0,3}<!--/gm).flatMap(({ tree }) => tree().children)) {
    if (node.type !== 'html' || !isCommentBlock(node.value)) continue;
    const start = startOf(node);
    const lineBreaks = /[\r\n]*/y;
    lineBreaks.lastIndex = endOf(node);
    const end = endOf(node) + (lineBreaks.exec(body)?.[0].length ?? 0);
    const rest = body.slice(start, end).replace(COMMENT, '');
    edits.push({ start, end, text: rest.trim() ? rest : '' });
  }
  return (edits.length > 0 ? applyEdits(body, edits).replace(/\r\n?/g, '\n') : body).trim();
}
