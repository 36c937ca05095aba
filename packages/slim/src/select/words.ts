/** Compiled at its first use, since that is slow and most runs of lint need none. */
export type Words = () => RegExp;

/** `starts` match at the start of a word, and `anywhere` is for scripts that have no spaces. Both are lists of patterns. */
export function words(starts: string, anywhere = ''): Words {
  const list = (text: string) =>
    text
      .trim()
      .split(/\s*[,\n]\s+|\n/)
      .join('|');
  let pattern: RegExp | undefined;
  return () =>
    (pattern ??= new RegExp(
      `(?<![\\p{L}\\p{N}])(?:${list(starts)})${anywhere && `|${list(anywhere)}`}`,
      'giu',
    ));
}

const regExpOf = (pattern: RegExp | Words) => (pattern instanceof RegExp ? pattern : pattern());

export const has = (text: string, pattern: RegExp | Words): boolean => text.search(regExpOf(pattern)) !== -1;
export const countOf = (text: string, pattern: RegExp | Words): number =>
  text.match(regExpOf(pattern))?.length ?? 0;

/** A name as a whole word, with its hyphens. */
export const nameAsWord = (name: string): string =>
  `(?<![A-Za-z\\d_-])${name.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')}(?![A-Za-z\\d_-])`;
