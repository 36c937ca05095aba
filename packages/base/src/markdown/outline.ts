import type { ListItem, Nodes, Root, RootContent } from 'mdast';
import { toString as plainText } from 'mdast-util-to-string';
import { visit } from 'unist-util-visit';
import type { Span } from './edits.ts';
import { bodyStart } from './frontmatter.ts';
import { endOf, parse, startOf } from './parse.ts';
import { parseWhole } from './parse-whole.ts';
import { isCommentBlock } from './visible.ts';

export type PassageKind =
  'heading' | 'paragraph' | 'item' | 'table-head' | 'row' | 'code' | 'comment' | 'divider' | 'other';

/** A heading, paragraph, list item or similar unit. Its span covers whole lines, without the last line ending. */
export interface Passage extends Span {
  kind: PassageKind;
  /** Without markup. */
  text: string;
  /** The targets of its links, as written. */
  links: string[];
  /** The passage's heading, its table's head, or its parent item. */
  parent: Passage | undefined;
  /** The level, if it is a heading. An index gives its lead-ins deeper levels. */
  depth?: number;
}

interface OutlineOptions {
  /** Whether an item is only a label over its sub-items, which then become passages of their own. */
  isLabel?(own: string, subItems: string[]): boolean;
  /** Whether a paragraph's lines are separate entries, which then become passages of their own. */
  isLineList?(lines: string[]): boolean;
}

const KINDS: Partial<Record<RootContent['type'], PassageKind>> = {
  paragraph: 'paragraph',
  code: 'code',
  thematicBreak: 'divider',
};

/** The passages of a document in order. Only frontmatter and blank lines lie outside them. */
export function outline(text: string, options: OutlineOptions = {}): Passage[] {
  const offset = bodyStart(text);
  const body = text.slice(offset);
  const tree: Root = { type: 'root', children: parse(body, { tables: true }) };
  const definitions = new Map<string, string>();
  visit(tree, 'definition', (node) => void definitions.set(node.identifier, node.url));
  const passages: Passage[] = [];
  const raw = (node: Nodes) => body.slice(startOf(node), endOf(node));

  const add = (kind: PassageKind, nodes: Nodes[], parent: Passage | undefined, span = spanOf(nodes)) => {
    // remark starts an underlined heading at the link definitions above it.
    const previousEnd = (passages.at(-1)?.end ?? offset) - offset;
    const from = span.start < previousEnd ? previousEnd + body.slice(previousEnd).search(/\S|$/) : span.start;
    const { start, end } = wholeLines(body, { start: from, end: span.end });
    const passage: Passage = {
      kind,
      start: offset + start,
      end: offset + end,
      text: nodes.map(textOf).join('\n'),
      links: nodes.flatMap((node) => linksIn(node, definitions)),
      parent,
    };
    passages.push(passage);
    return passage;
  };

  const addItem = (item: ListItem, parent: Passage | undefined) => {
    const [label, list, ...more] = item.children;
    const isTextOverSubList = label?.type === 'paragraph' && list?.type === 'list' && more.length === 0;
    if (isTextOverSubList && options.isLabel?.(raw(label), list.children.map(raw))) {
      const labelItem = add('item', [label], parent, { start: startOf(item), end: endOf(label) });
      for (const subItem of list.children) addItem(subItem, labelItem);
    } else {
      // remark ends an item that has an open fence only after the next item's bullet.
      add('item', [item], parent, { start: startOf(item), end: endOf(item.children.at(-1) ?? item) });
    }
  };

  const addLines = (node: Nodes, parent: Passage | undefined) => {
    for (const { 0: line, index } of raw(node).matchAll(/[^\r\n]+/g)) {
      const start = startOf(node) + index;
      add('paragraph', [parseWhole(line.trim())], parent, { start, end: start + line.length });
    }
  };

  let heading: Passage | undefined;
  for (const node of tree.children) {
    if (node.type === 'heading') {
      while (heading && (heading.depth ?? 0) >= node.depth) heading = heading.parent;
      heading = Object.assign(add('heading', [node], heading), { depth: node.depth });
    } else if (node.type === 'list') {
      for (const item of node.children) addItem(item, heading);
    } else if (node.type === 'table') {
      const [first, ...rows] = node.children;
      const end = rows[0] ? body.lastIndexOf('\n', startOf(rows[0])) : endOf(node);
      const head = add('table-head', first ? [first] : [], heading, { start: startOf(node), end });
      for (const row of rows) add('row', row.children, head, spanOf([row]));
    } else if (node.type === 'paragraph' && options.isLineList?.(raw(node).split('\n'))) {
      addLines(node, heading);
    } else {
      const isComment =
        node.type === 'html' && isCommentBlock(node.value) && node.value.trimEnd().endsWith('-->');
      add(isComment ? 'comment' : (KINDS[node.type] ?? 'other'), [node], heading);
    }
  }
  return passages;
}

/** Outermost first. */
export function ancestorsOf(passage: Passage): Passage[] {
  return passage.parent ? [...ancestorsOf(passage.parent), passage.parent] : [];
}

/** Blocks stay apart, or a "never" at the start of a sub-item would join the word before it. */
const textOf = (node: Nodes): string =>
  node.type === 'list' || node.type === 'listItem' || node.type === 'blockquote'
    ? node.children.map(textOf).join('\n')
    : plainText(node, { includeHtml: false });

const spanOf = (nodes: Nodes[]): Span => ({
  start: startOf(nodes[0] as Nodes),
  end: endOf(nodes.at(-1) as Nodes),
});

function wholeLines(text: string, span: Span): Span {
  let { start, end } = span;
  while (end > start && /\s/.test(text[end - 1] as string)) end--;
  while (start > 0 && !/[\r\n]/.test(text[start - 1] as string)) start--;
  while (end < text.length && !/[\r\n]/.test(text[end] as string)) end++;
  return { start, end };
}

function linksIn(node: Nodes, definitions: Map<string, string>): string[] {
  if (node.type === 'link' || node.type === 'image' || node.type === 'definition') return [node.url];
  if (node.type === 'linkReference') return [definitions.get(node.identifier) ?? []].flat();
  return 'children' in node ? node.children.flatMap((child) => linksIn(child, definitions)) : [];
}
