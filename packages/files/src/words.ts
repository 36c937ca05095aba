const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
/** Compiling this pattern is slow, and most runs of lint never need it. */
let unspacedRun: RegExp | undefined;
const unspacedRuns = () => (unspacedRun ??= new RegExp(`[${UNSPACED}ー]+`, 'gu'));

const isAscii = (text: string) => !/[^\0-\x7f—–→’“”…]/.test(text);

/** Whether some of the text is in a script that does not set its words apart. */
export const hasUnspacedScript = (text: string): boolean =>
  !isAscii(text) && text.search(unspacedRuns()) !== -1;

/** Splits such a script into overlapping pairs of characters (bigrams), which serve as its words. */
export const withWordsApart = (text: string): string =>
  isAscii(text)
    ? text
    : text.replace(unspacedRuns(), (run) => {
        const characters = [...run];
        const bigrams = characters.slice(1).map((character, at) => characters[at] + character);
        return ` ${bigrams.join(' ') || run} `;
      });

export const wordsOf = (text: string): string[] =>
  withWordsApart(text).match(isAscii(text) ? /[A-Za-z0-9]+/g : /[\p{L}\p{M}\p{N}]+/gu) ?? [];
