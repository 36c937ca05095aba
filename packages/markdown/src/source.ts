import type { Root } from 'mdast';
import { bodyStart } from './frontmatter.ts';
import { parse } from './parse.ts';

export interface Source {
  /** The text after any BOM and frontmatter. */
  body: string;
  offset: number;
  /** @internal Parsed once, on first use: parsing is the slowest thing that memfleet does. */
  tree(): Root;
}

export function sourceOf(text: string): Source {
  const offset = bodyStart(text);
  const body = text.slice(offset);
  let tree: Root | undefined;
  return { body, offset, tree: () => (tree ??= parse(body)) };
}
