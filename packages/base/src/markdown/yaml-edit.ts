import { lineEndingOf } from '../files/index.ts';
import { jsYaml } from '../lazy/index.ts';
import type { Span } from './edits.ts';

interface Node extends Span {
  value?: unknown;
  children: Node[];
}

/** The parser's spans take in the comments and the space around a node. */
const [BEFORE, AFTER] = [/^(?:\s|#.*)*/, /(?:\r?\n[ \t]*(?:#.*)?)*[ \t]*$/];

/** The document's innermost node that has its whole value. */
function rootOf(text: string): Node | undefined {
  const open: Node[] = [{ start: 0, end: text.length, children: [] }];
  const closed: Node[] = [];
  const value = jsYaml().load(text, {
    schema: jsYaml().CORE_SCHEMA,
    listener(event, { position, result }) {
      if (event === 'open') return void open.push({ start: position, end: position, children: [] });
      const node = Object.assign(open.pop() as Node, { end: position, value: result });
      node.start += BEFORE.exec(text.slice(node.start, position))?.[0].length ?? 0;
      open.at(-1)?.children.push(node);
      closed.push(node);
    },
  });
  return value ? closed.find((node) => node.value === value) : undefined;
}

/** Sets a top-level key by offset, so that comments and layout stay. JSON is valid YAML in any style of mapping. */
export function withYamlKey(text: string, key: string, value: unknown): string {
  // The parser does not count a BOM in its positions.
  if (text.startsWith('\uFEFF')) return `\uFEFF${withYamlKey(text.slice(1), key, value)}`;
  const [root, member, ending] = [rootOf(text), `${key}: ${JSON.stringify(value)}`, lineEndingOf(text)];
  if (!root) return `${text.trimEnd()}${ending}${member}${ending}`;

  const at = root.children.findIndex((node, index) => index % 2 === 0 && node.value === key);
  const [name, old] = at === -1 ? [] : root.children.slice(at);
  if (name && old)
    return text.slice(0, name.start) + member + text.slice(text.slice(0, old.end).search(AFTER));
  const isFlow = text[root.start] === '{';
  const start = root.start + Number(isFlow);
  const indent = /[ ]*$/.exec(text.slice(0, start))?.[0];
  return text.slice(0, start) + member + (isFlow ? ', ' : ending + indent) + text.slice(start);
}
