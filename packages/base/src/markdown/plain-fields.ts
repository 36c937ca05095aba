/** A key, and the rest of its line or the indented lines below it. */
const FIELD = /^([a-z][\w-]{0,99}):(?: +(\S.*)| *((?:\n {2}\S.*)+))$/;
/** Chars that YAML refuses, or may take for a space or a line break. */
const ODD_CHAR = /[^\n -~\u00a1-\u2027\u202a-\ud7ff]/;
const KEYWORD = /^(?:true|false|null)$/i;
/** Text starts with a letter, or has two dashes as in a date or an id. Anything else may be a number or markup. */
const TEXT_START = /^(?:[A-Za-z]|\d\w*-\w+-)/;
const ENDS_TEXT = /: | #|[: ]$/;
/** With only the escapes that JSON has too. */
const QUOTED = /^"[^"\\]*(?:\\[n"\\][^"\\]*)*"$/;

function scalarOf(written: string): string | number | boolean | undefined {
  if (QUOTED.test(written) || /^(?:true|false|[1-9]\d{0,8})$/.test(written)) return JSON.parse(written);
  return TEXT_START.test(written) && !ENDS_TEXT.test(written) && !KEYWORD.test(written) ? written : undefined;
}

/** `lines` have lost their indent. */
function nestedIn(lines: string): unknown {
  if (!lines.startsWith('- ')) return plainFieldsIn(lines);
  const items = lines
    .split('\n')
    .map((line) => (line.startsWith('- ') ? scalarOf(line.slice(2)) : undefined));
  return items.includes(undefined) ? undefined : items;
}

/**
 * Reads YAML that has only one-line fields and list items, on at most two levels, without the parser. Most frontmatter
 * has this form. Undefined for any other YAML.
 */
export function plainFieldsIn(yaml: string): Record<string, unknown> | undefined {
  if (ODD_CHAR.test(yaml)) return undefined;
  const fields: Record<string, unknown> = {};
  for (const field of yaml.replace(/\n$/, '').split(/\n(?! )/)) {
    const [, key, scalar, below = ''] = FIELD.exec(field) ?? [];
    if (!key || key in fields || KEYWORD.test(key)) return undefined;
    fields[key] = scalar ? scalarOf(scalar) : nestedIn(below.replaceAll('\n  ', '\n').slice(1));
    if (fields[key] === undefined) return undefined;
  }
  return fields;
}
