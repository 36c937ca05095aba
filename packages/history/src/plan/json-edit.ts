import { lineEndingOf, readExactText, toJsonText, withoutBom } from '@memfleet/base/files';
import { jsonc } from '@memfleet/base/lazy';
import type { Node } from 'jsonc-parser';
import type { Draft, WriteOptions } from './draft.ts';

/** The operation of setting or removing values in a JSON file. */
export const JSON_EDIT = 'json-edit';

export type JsonPath = (string | number)[];

/** Sets one value in a JSON file, or removes it if undefined. An index of -1 appends to an array. */
export function editJsonFile(
  draft: Draft,
  file: string,
  path: JsonPath,
  value: unknown,
  options?: WriteOptions,
): void {
  draft.record({ kind: JSON_EDIT, path: file });
  draft.write(file, editJson(readExactText(draft.files, file) ?? '', path, value), options);
}

/** Every byte that the edit does not concern stays, and new text copies the file's own layout. */
export function editJson(text: string, path: JsonPath, value: unknown): string {
  const json = withoutBom(text);
  const bom = text.slice(0, text.length - json.length);
  const root = jsonc().parseTree(json);
  if (!root) return bom + toJsonText(nested(path, value));

  const depth = path.findIndex((_, index) => !nodeAt(root, path.slice(0, index + 1)));
  if (value === undefined) return depth === -1 ? bom + without(json, root, path) : text;
  if (depth === -1) {
    const { offset, length } = nodeAt(root, path) as Node;
    return bom + json.slice(0, offset) + JSON.stringify(value) + json.slice(offset + length);
  }

  // jsonc-parser would reformat the lines around an insertion, so insertions are laid out here.
  const parent = nodeAt(root, path.slice(0, depth)) as Node;
  return bom + withMember(json, parent, path[depth] as string | number, nested(path.slice(depth + 1), value));
}

/** Of two equal keys the client reads the last, where jsonc-parser's own look-up finds the first. */
function nodeAt(root: Node, path: JsonPath): Node | undefined {
  return path.reduce<Node | undefined>((node, key) => {
    if (typeof key === 'number') return node?.type === 'array' ? node.children?.[key] : undefined;
    return node?.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
  }, root);
}

function nested(path: JsonPath, value: unknown): unknown {
  return path.reduceRight((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value);
}

function withMember(json: string, parent: Node, key: string | number, value: unknown): string {
  const lineEnding = lineEndingOf(json);
  const step = /^[ \t]+(?=")/m.exec(json)?.[0] ?? '  ';
  const member = (indent?: string) => {
    const written = JSON.stringify(value, null, indent === undefined ? 0 : step);
    const label = typeof key === 'number' ? '' : `${JSON.stringify(key)}: `;
    return label + written.replaceAll('\n', lineEnding + indent);
  };

  const last = parent.children?.at(-1);
  if (!last) {
    const outer = indentAt(json, parent.offset);
    const inside = lineEnding + outer + step + member(outer + step) + lineEnding + outer;
    return json.slice(0, parent.offset + 1) + inside + json.slice(parent.offset + parent.length - 1);
  }
  const end = last.offset + last.length;
  const indent = indentAt(json, last.offset);
  const hasOwnLine = json.slice(parent.offset, last.offset).includes('\n');
  const added = hasOwnLine ? `,${lineEnding}${indent}${member(indent)}` : `, ${member()}`;
  return json.slice(0, end) + added + json.slice(end);
}

function without(json: string, root: Node, path: JsonPath): string {
  const value = nodeAt(root, path) as Node;
  const member = value.parent?.type === 'property' ? value.parent : value;
  const parent = member.parent as Node;
  const siblings = parent.children ?? [];
  const index = siblings.indexOf(member);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  const cut = (start: number, end: number) => json.slice(0, start) + json.slice(end);
  if (previous) return cut(previous.offset + previous.length, member.offset + member.length);
  return next ? cut(member.offset, next.offset) : cut(parent.offset + 1, parent.offset + parent.length - 1);
}

function indentAt(json: string, offset: number): string {
  return /^[ \t]*/.exec(json.slice(json.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
}
