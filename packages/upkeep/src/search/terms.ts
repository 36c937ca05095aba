import { hasUnspacedScript } from '@memfleet/files';

/** A word is looked for by its start, so that another ending or a late typo still finds it. */
const stemOf = (word: string) => [...word].slice(0, Math.max(4, Math.ceil(word.length * 0.6))).join('');

/** Case, accents and the width of a character make no difference. */
export function normalisedForSearch(text: string): string {
  const isAscii = Buffer.byteLength(text) === text.length;
  return (
    isAscii
      ? text
      : text
          .normalize('NFKD')
          .replace(/[\u0300-\u036f]/g, '')
          .normalize()
  ).toLowerCase();
}

/**
 * Returns a tokenizer that keeps only the terms that could match these words. An index of all terms would take seconds
 * to build, for a single query.
 */
export function termFinderFor(words: string[]): (text: string) => string[] {
  const patterns = words.map((word) => ({
    start: hasUnspacedScript(word) ? word : stemOf(word),
    pattern: new RegExp(
      hasUnspacedScript(word)
        ? word
        : `(?<![\\p{Ll}\\p{N}])${stemOf(word)}(?:(?!\\p{sc=Han})[\\p{L}\\p{M}\\p{N}])*`,
      'gu',
    ),
  }));
  return (text) => {
    const plain = normalisedForSearch(text);
    return patterns.flatMap(({ start, pattern }) => (plain.includes(start) && plain.match(pattern)) || []);
  };
}
