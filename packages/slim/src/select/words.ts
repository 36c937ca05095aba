/** `starts` match at the start of a word, and `anywhere` is for scripts that have no spaces. Both are lists of patterns. */
export function words(starts: string, anywhere = ''): RegExp {
  const list = (text: string) =>
    text
      .trim()
      .split(/\s*[,\n]\s+|\n/)
      .join('|');
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${list(starts)})${anywhere && `|${list(anywhere)}`}`, 'giu');
}

export const has = (text: string, pattern: RegExp): boolean => text.search(pattern) !== -1;
export const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** A name as a whole word, with its hyphens. */
export const nameAsWord = (name: string): string =>
  `(?<![A-Za-z\\d_-])${name.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')}(?![A-Za-z\\d_-])`;
