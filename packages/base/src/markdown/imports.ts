import type { Nodes } from 'mdast';
import type { Span } from './edits.ts';
import { endOf, startOf } from './parse.ts';
import { blank, isPlain, SIMPLE_CODE } from './plain.ts';
import { isFence } from './segments.ts';
import type { MarkdownSource } from './source.ts';
import { COMMENT, isCommentBlock } from './visible.ts';

/** An `@path` that the client treats as an import. The span covers the `@`, the path and any `#fragment`. */
export interface Import extends Span {
  path: string;
  /** Punctuation follows the path, as at the end of a sentence. Older clients load no such import. */
  punctuated: boolean;
  /** The end of the code span or inline comment that contains the import. These count only inside a list item. */
  markupEnd?: number;
}

const COULD_HOLD_IMPORT = /(?<![A-Za-z0-9])@[\w.~/-]/g;
const AT_PATH = /(?<=^|\s)@((?:[^\s\\]|\\ )+)/g;
const PATH_START = /^(?:~\/|\/.|[\w.-])/;
const CLOSING_PUNCTUATION = /(?<=\.md)[.,!?:;)\]}]+$/i;
const ESCAPE = /\\[!-/:-@[-`{-~]/g;
const QUOTE_MARKERS = /(?<=\n)[ \t>]+/g;

/**
 * Whether every `@` is surely in a code span, as in `@scope/name`. An `@` after a space fails the test, because in a
 * list item the client imports it even from a code span.
 */
const isOnlyInCode = (text: string) => !/\s@/.test(text) && !/[@`<\\\]]/.test(text.replace(SIMPLE_CODE, ''));

/** @internal */
export function findImports({ body, offset, segmentsWith }: MarkdownSource): Import[] {
  const found = new Map<number, Import>();

  const searchText = (text: string, at: number, markup: Nodes[] = []) => {
    for (const match of text.matchAll(AT_PATH)) {
      const start = offset + at + match.index;
      const parsed = readPath(match[1] as string, start);
      const around = markup.find((child) => offset + endOf(child) > start);
      if (parsed && !found.has(start))
        found.set(start, { ...parsed, markupEnd: around && offset + endOf(around) });
    }
  };
  const search = (node: Nodes, prepare: (raw: string) => string, markup?: Nodes[]) => {
    const raw = body.slice(startOf(node), endOf(node));
    if (raw.includes('@')) searchText(prepare(raw.replace(QUOTE_MARKERS, blank)), startOf(node), markup);
  };

  const walk = (node: Nodes, parent?: Nodes) => {
    if (node.type === 'text') search(node, (raw) => raw.replace(ESCAPE, blank));
    else if (node.type === 'html' && isCommentBlock(node.value))
      search(node, (raw) => raw.replace(COMMENT, blank));
    else if ('children' in node) for (const child of node.children) walk(child, node);
    // The client also searches the raw text of a list item, markup and all.
    if (node.type === 'paragraph' && parent?.type === 'listItem') search(node, (raw) => raw, node.children);
  };

  for (const { text, start, tree } of body.includes('@') ? segmentsWith(COULD_HOLD_IMPORT) : []) {
    if (isFence(text) || isOnlyInCode(text)) continue;
    const hasAtInCode = text.match(SIMPLE_CODE)?.some((code) => code.includes('@'));
    if (!hasAtInCode && isPlain(text)) searchText(text.replace(SIMPLE_CODE, blank), start);
    else walk(tree());
  }
  return [...found.values()].sort((a, b) => a.start - b.start);
}

function readPath(word: string, start: number): Import | undefined {
  const [beforeFragment = ''] = word.split('#');
  const written = beforeFragment.replace(CLOSING_PUNCTUATION, '');
  if (!PATH_START.test(written)) return undefined;
  const length = word === beforeFragment ? written.length : word.replace(/[.,!?:;)\]}]+$/, '').length;
  return {
    path: written.replaceAll('\\ ', ' '),
    start,
    end: start + 1 + length,
    punctuated: written !== beforeFragment,
  };
}
