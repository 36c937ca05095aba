import { posix } from 'node:path';
import { lazyPattern } from '@memfleet/base/files';
import { applyEdits, type Span } from '@memfleet/base/markdown';

/** A reference to a file, as agents write them. Its span is that of the target alone. */
export interface Link extends Span {
  /** `[x](a.md)` or `[x]: a.md`; `[[a]]`; or a bare `a.md`. */
  kind: 'path' | 'wiki' | 'mention';
  target: string;
}

const FENCE = /^[ \t]*(`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^[ \t]*\1[`~]*[ \t\r]*$|(?![\s\S]))/gm;
const CODE_SPAN = /`[^`\n]{1,500}`/g;

/** Looser than CommonMark, which sees no link in `[a](my notes.md)`. An agent does. */
const PATH =
  /\]\([ \t]*(?:<([^<>\n]{1,500})>|((?:\\.|[^()<\\\n]|\([^()\n]{0,100}\)){1,500}?))(?:[ \t]+(?:"[^"\n]*"|'[^'\n]*'))?[ \t]*\)|^ {0,3}\[[^\]^\n]{1,200}\]:[ \t]*(?:<([^<>\n]{1,500})>|(\S{1,500}))(?=[ \t\r]*$|[ \t]+["'(])/dgm;
const WIKI = /\[\[[ \t]*([^[\]|#\n]{1,200}?)[ \t]*(?:[|#][^[\]\n]{0,200})?\]\]/dg;
const mentionPattern = lazyPattern(
  String.raw`\x60([^\x60\n]{1,500}\.md)\x60|(?<![\p{L}\p{M}\p{N}_./~-])([\p{L}\p{M}\p{N}_./~-]{1,500}\.md)(?!\w)`,
  'dgu',
);

const blanked = (text: string, pattern: RegExp) => text.replace(pattern, (found) => ' '.repeat(found.length));

/** Covers the links' targets with line breaks. No pattern matches across those, so later searches cannot overlap them. */
const withTargetsCovered = (text: string, links: Link[]) =>
  applyEdits(
    text,
    links.map(({ start, end }) => ({ start, end, text: '\n'.repeat(end - start) })),
  );

function* matchesOf(text: string, pattern: RegExp, kind: Link['kind']): Generator<Link> {
  for (const { indices = [] } of text.matchAll(pattern)) {
    const [start, end] = indices.findLast(Boolean) as [number, number];
    yield { kind, start, end, target: text.slice(start, end) };
  }
}

/** Paths first, then `[[links]]`, then mentions. Fenced code has none, and a code span can only mention a file. */
export function linksIn(text: string, { mentions = true } = {}): Link[] {
  const prose = /```|~~~/.test(text) ? blanked(text, FENCE) : text;
  const markup = blanked(prose, CODE_SPAN);
  const paths = [...matchesOf(markup, PATH, 'path')];
  const links = [
    ...paths,
    ...(markup.includes('[[') ? matchesOf(withTargetsCovered(markup, paths), WIKI, 'wiki') : []),
  ];
  if (!mentions) return links;
  const rest = withTargetsCovered(prose, links);
  return rest.includes('.md') ? [...links, ...matchesOf(rest, mentionPattern(), 'mention')] : links;
}

export const hasLink = (text: string): boolean => text.includes('](') || text.includes('[[');

/** `[label]: a.md`, which `[x][label]` needs in the same file. */
export const isDefinition = (text: string): boolean => /^ {0,3}\[[^\]]+\]:/.test(text);

/** Not a web address, and not an anchor in the same file. A drive letter does not count as a scheme. */
export const isLocal = ({ target }: Link): boolean => !/^(?:[a-z][a-z0-9+.-]+:|#|\s*$)/i.test(target);

export const pathTarget = (file: string): string =>
  file.replace(/[\s()<>%#]/g, (char) => (/[()]/.test(char) ? `\\${char}` : encodeURIComponent(char)));

/**
 * Rewrites links' targets, and keeps the style of each. `pathOf` gives a `/`-separated path, or undefined for no
 * change.
 */
export function relinked(text: string, links: Link[], pathOf: (link: Link) => string | undefined): string {
  const edits = links.flatMap((link) => {
    const path = pathOf(link);
    if (path === undefined) return [];
    const anchor = /(?<=\.\w+)#.*$/.exec(link.target)?.[0] ?? '';
    const target = {
      path: pathTarget(path) + anchor,
      wiki: /\.md$/i.test(link.target) ? path : path.replace(/\.md$/i, ''),
      mention: path,
    }[link.kind];
    return [{ start: link.start, end: link.end, text: target }];
  });
  return applyEdits(text, edits);
}

/** The path by which the store's file `from` links to its file `to`. */
export const pathFrom = (from: string, to: string): string =>
  posix.relative(`/${posix.dirname(from)}`, `/${to}`);
