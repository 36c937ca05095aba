// Edits a definition's frontmatter as text, since it need not be valid YAML. Callers must check the result by loading
// it again.
import { lineEndingOf } from '@memfleet/base/files';
import { applyEdits, bodyStart, type Span } from '@memfleet/base/markdown';

/** The rest of a key's line, and each later line that is indented or belongs to a list. */
const VALUE = String.raw`.*(?:(?:\r?\n[ \t]*(?:#.*)?)*\r?\n(?:[ \t]+[^\s#]|[-\]]).*)*`;
/** A comment, or a name such as `Read` or `Bash(git add:*)`. */
const COMMENT_OR_ITEM = /(?<=\s)#.*|[\w*](?:[^\s,("'[\]]|\([^)]*\))*/g;

const replaced = (text: string, start: number, end: number, by = '') =>
  applyEdits(text, [{ start, end, text: by }]);
const closingDashesOf = (text: string) => text.slice(0, bodyStart(text)).lastIndexOf('---');

/** Of two fields with one key, the client takes the last. */
function fieldOf(text: string, key: string): (Span & { value: string }) | undefined {
  const field = new RegExp(`^["']?${key}["']?[ \\t]*:(${VALUE})`, 'gm');
  const last = [...text.slice(0, Math.max(0, closingDashesOf(text))).matchAll(field)].at(-1);
  return last && { start: last.index, end: last.index + last[0].length, value: last[1] ?? '' };
}

/** The items of a list field. A span includes the item's quotes, and `before` and `after` are the rest of its line. */
function itemsOf(text: string, key: string) {
  const { end: fieldEnd = 0, value = '' } = fieldOf(text, key) ?? {};
  const isSequence = /^(?:\s|#.*$)*[[-]/my.test(value);
  return [...value.matchAll(COMMENT_OR_ITEM)].flatMap(({ 0: name, index }) => {
    const at = fieldEnd - value.length + index;
    const quote = Number(isSequence && /^(["'])\1$/.test(`${text[at - 1]}${text[at + name.length]}`));
    const [start, end] = [at - quote, at + name.length + quote];
    const before = text.slice(text.lastIndexOf('\n', start) + 1, start);
    return name.startsWith('#')
      ? []
      : { name, start, end, before, after: /.*/.exec(text.slice(end))?.[0] ?? '' };
  });
}

/** `value` is YAML. A new field comes last. */
export function withField(text: string, key: string, value: string): string {
  const field = fieldOf(text, key);
  if (field) {
    const comment = /^.*?([ \t]+#.*)$/.exec(field.value)?.[1] ?? '';
    return replaced(text, field.end - field.value.length, field.end, ` ${value}${comment}`);
  }
  const closing = closingDashesOf(text);
  // Three dashes in the middle of a line close the frontmatter too.
  const at = text[closing - 1] === '\n' ? closing : text.indexOf('\n') + 1;
  return replaced(text, at, at, `${key}: ${value}${lineEndingOf(text)}`);
}

export function withoutField(text: string, key: string): string {
  const field = fieldOf(text, key);
  return field ? withoutField(withoutLines(text, field), key) : text;
}

const withoutLines = (text: string, { start, end }: Span) =>
  replaced(text, start - (text[start - 2] === '\r' ? 2 : 1), end);

/** Adds a name to a list, in the form that the list has: text with commas, `[a, b]`, or one on each line. */
export function withListItem(text: string, key: string, name: string): string {
  const last = itemsOf(text, key).at(-1);
  if (!last) return withField(text, key, name);
  const bullet = /^\s*-\s+/.exec(last.before)?.[0];
  const at = last.end + (bullet ? last.after.length : 0);
  return replaced(text, at, at, bullet ? lineEndingOf(text) + bullet + name : `, ${name}`);
}

export function withoutListItems(text: string, key: string, shouldRemove: (name: string) => boolean): string {
  const item = itemsOf(text, key).find(({ name }) => shouldRemove(name));
  if (!item) return text;
  const { start, end, before, after } = item;
  if (/^[\s-]*$/.test(before) && /^[\s,]*(?:#.*)?$/.test(after))
    return withoutListItems(
      withoutLines(text, { start: start - before.length, end: end + after.length }),
      key,
      shouldRemove,
    );
  const toNext = /^[\s,]+(?=["']?[\w*])/.exec(after)?.[0];
  const fromPrevious = toNext ? '' : (/(?<=[\w*)"'])[\s,]+$/.exec(before)?.[0] ?? '');
  const trailing = fromPrevious ? '' : (toNext ?? /^\s*,/.exec(after)?.[0] ?? '');
  return withoutListItems(
    replaced(text, start - fromPrevious.length, end + trailing.length),
    key,
    shouldRemove,
  );
}
