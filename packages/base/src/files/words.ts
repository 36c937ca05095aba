import { lazyPattern } from './patterns.ts';

const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
const unspacedRuns = lazyPattern(`[${UNSPACED}ー]+`, 'gu');
const anyWord = lazyPattern(String.raw`[\p{L}\p{M}\p{N}]+`, 'gu');

/** ASCII, and the few marks that English prose adds to it. */
const isAsciiProse = (text: string) => !/[^\0-\x7f—–→’“”…]/.test(text);

/** Whether some of the text is in a script with no spaces between words, such as Chinese. */
export const hasUnspacedScript = (text: string): boolean =>
  !isAsciiProse(text) && text.search(unspacedRuns()) !== -1;

/** Splits unspaced scripts into overlapping pairs of characters (bigrams), which serve as their words. */
export const withWordsApart = (text: string): string =>
  isAsciiProse(text)
    ? text
    : text.replace(unspacedRuns(), (run) => {
        const characters = [...run];
        const bigrams = characters.slice(1).map((character, at) => characters[at] + character);
        return ` ${bigrams.join(' ') || run} `;
      });

export const wordsOf = (text: string): string[] =>
  (isAsciiProse(text) ? text.match(/[A-Za-z0-9]+/g) : withWordsApart(text).match(anyWord())) ?? [];

const FUNCTION_WORDS = new Set(
  `a about after all also always an and any are as at be because been before both but by can could did do does each every
  for from had has have how if in into is it its just may more must never no not of on once one only or other our out over
  should so some still such than that the their them then there these they this those to too until up use used uses was we
  were what when where which while who why will with without would you your
  aber auch auf das dem den der die ein eine für ist mit nicht oder sind und von
  avec dans des est les pas pour que qui sur une con del las los para por una com não uma che per
  для или как это что`.split(/\s+/),
);

/** Whether a lower-case word is a stop word. The list is fixed, since a few texts are too few to find them by frequency. */
export const isFunctionWord = (word: string): boolean => FUNCTION_WORDS.has(word);
