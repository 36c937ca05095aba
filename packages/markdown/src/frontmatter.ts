import { parseYaml } from './yaml.ts';

// As loose as the client's: the next three dashes close it, even in the middle of a line.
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
