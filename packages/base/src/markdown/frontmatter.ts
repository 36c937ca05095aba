import { isRecord } from '../files/index.ts';
import { parseYaml } from './yaml.ts';

// As loose as the client's pattern: the next three dashes end the frontmatter, even in the middle of a line.
const FRONTMATTER = /^\uFEFF?---[^\S\n]*\n([\s\S]*?)---\s*/;
const MAX_FRONTMATTER_CHARS = 100_000;
const PLAIN_FIELD = /^[ \t]*([\w-]+):[ \t]*(\S.*)$/gm;

/** The offset at which the text starts, after any BOM and frontmatter. */
export function bodyStart(text: string): number {
  return FRONTMATTER.exec(text)?.[0].length ?? Number(text.startsWith('\uFEFF'));
}

/** Frontmatter that is not valid YAML (an unquoted colon, mostly) still gives its `key: value` lines. */
export function frontmatterOf(text: string): Record<string, unknown> {
  const yaml = (/^\uFEFF?---[^\S\n]*\n([\s\S]*?)^---/my.exec(text) ?? FRONTMATTER.exec(text))?.[1];
  if (!yaml || yaml.length > MAX_FRONTMATTER_CHARS) return {};
  try {
    const data = parseYaml(yaml);
    return data && typeof data === 'object' ? (data as Record<string, unknown>) : {};
  } catch {
    const fields = [...yaml.matchAll(PLAIN_FIELD)];
    return Object.fromEntries(
      fields.map(([, key, value = '']) => [key, value.trim().replace(/^["']|["']$/g, '')]),
    );
  }
}

const NEEDS_QUOTES = /^([a-zA-Z_-]+):[ \t]+(?!(["']).*\2$)(.*(?:[{}[\]*&#!|>%@`]|: ).*)$/gm;
/** The client's parser drops a tag that it does not know, such as an unquoted `!docs/**`. Ours refuses the file. */
const TAG = /^([\w-]+:| *-) +![^\s!]\S*/gm;
/** Our parser accepts a `[` list that continues on an unindented line. The client's parser does not. */
const UNINDENTED_LIST = /^[\w-]+:[ \t]*\[[^\]\n]*\n(?: [^\]\n]*\n)*[^ \]\n]/m;

/**
 * The frontmatter of a rule, skill or subagent, as the client reads it. If the YAML is invalid, the client quotes
 * values with special chars and tries again. Undefined if that fails too: the client then sees no fields.
 */
export function fieldsAsRead(text: string): Record<string, unknown> | undefined {
  const yaml = FRONTMATTER.exec(text)?.[1]?.replaceAll('\r\n', '\n');
  if (!yaml || yaml.length > MAX_FRONTMATTER_CHARS) return {};
  const mended = () =>
    yaml
      .replace(NEEDS_QUOTES, (line, key, _quote, value) =>
        Array.isArray(fieldsIn(line)?.[key]) ? line : `${key}: ${JSON.stringify(value)}`,
      )
      .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
  const asWritten = UNINDENTED_LIST.test(yaml)
    ? undefined
    : (fieldsIn(yaml) ?? fieldsIn(yaml.replace(TAG, '$1')));
  return asWritten ?? fieldsIn(mended());
}

function fieldsIn(yaml: string): Record<string, unknown> | undefined {
  try {
    const data = parseYaml(yaml, { lastKeyWins: true }) ?? {};
    return isRecord(data) ? data : undefined;
  } catch {
    return undefined;
  }
}
