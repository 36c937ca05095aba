import { memoizeWeakly } from '@memfleet/base/files';

/** U+0345 is a mark, but it counts as a letter where case is ignored. */
const OTHER_LETTER = /(?![\0-~])[\p{L}\p{N}]|\u0345/u;

/** A class of all the world's letters takes most of the time that a sign needs to compile. */
const forAsciiLetters = memoizeWeakly(
  ({ source, flags }: RegExp) =>
    new RegExp(
      source.replaceAll('[\\p{L}', '[A-Za-z').replaceAll('\\p{L}', '[A-Za-z]').replaceAll('\\p{N}', '0-9'),
      flags,
    ),
);

/** Gives the same answer as testing each sign, and gives its first one sooner. */
export function showsSign(signs: RegExp[], text: string): boolean {
  const hasOtherLetter = OTHER_LETTER.test(text);
  return signs.some((sign) => (hasOtherLetter ? sign : forAsciiLetters(sign)).test(text));
}
