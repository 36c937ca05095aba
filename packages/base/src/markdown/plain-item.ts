import type { Link, List, Text } from 'mdast';
import { definitionsFor } from './definitions.ts';
import type { Span } from './edits.ts';
import { hasMarkup, SIMPLE_CODE } from './plain.ts';

const ITEM = /^- (?:\[([^[\]\p{Cc}]*)\]\(([^\s()<>\\&`\p{Cc}]*)\)|(?=\p{L}))(\P{Cc}*)(?:\r?\n)*$/u;
/** As in `[[name]]` or `[TODO]`. Such brackets are text, unless the document defines that label. */
const BARE_BRACKET = /\[|\](?!\()/g;

const textIn = (written: string): Text => ({ type: 'text', value: written.replace(SIMPLE_CODE, '$1') });

/**
 * Parses a segment that is one bullet of plain words, perhaps after a link, without remark. Most lines of a memory
 * index have this form, and remark takes seconds over ten thousand of them. Code spans become plain text.
 */
export function plainItem(body: string, { start, end }: Span): List | undefined {
  const [, title, url, rest] = ITEM.exec(body.slice(start, end)) ?? [];
  if (rest === undefined || hasMarkup(title ?? '')) return undefined;
  if (hasMarkup(rest) && (hasMarkup(rest.replace(BARE_BRACKET, '.')) || definitionsFor(rest, body)))
    return undefined;
  const at = (offset: number) => ({ line: 0, column: 0, offset });
  const position = { start: at(start), end: at(start + body.slice(start, end).trimEnd().length) };
  const link: Link[] = url === undefined ? [] : [{ type: 'link', url, children: [textIn(title ?? '')] }];
  const children = [...link, textIn(rest.replace(/(?<! ) +$/, ''))];
  return {
    type: 'list',
    position,
    children: [{ type: 'listItem', position, children: [{ type: 'paragraph', position, children }] }],
  };
}
