/** `newer` came with Opus 4.7. It makes more tokens of Latin text, and as many as `older` of other scripts. */
export type Tokenizer = 'older' | 'newer';

/** Estimated tokens, not rounded. */
export type Size = Record<Tokenizer, number>;

/** Tokens for one UTF-16 unit, by the first row that matches. docs/report.md says how the rates were calibrated. */
const RATES: [chars: RegExp, older: number, newer?: number][] = [
  [/[a-z]/, 0.19, 0.29],
  [/[A-Z]/, 0.5, 0.9],
  [/\d/, 0.8],
  [/[ \t\r]/, 0.05],
  [/\n/, 1],
  [/\p{ASCII}/u, 1, 1.3],
  // High, because the letters around an accent also take more tokens than they do in English.
  [/[\u00c0-\u024f]/, 2.5],
  [/\p{sc=Latin}|\p{sc=Inherited}/u, 0.5],
  [/\p{sc=Cyrillic}/u, 0.38],
  [/\p{sc=Greek}|\p{sc=Arabic}|\p{sc=Hebrew}|\p{sc=Armenian}|\p{sc=Georgian}/u, 0.72],
  [/\p{sc=Devanagari}|\p{sc=Thai}|\p{sc=Hiragana}|\p{sc=Katakana}/u, 0.82],
  [/\p{sc=Hangul}/u, 1.27],
  [/[\p{L}\p{M}\p{P}]/u, 1],
];
/** Arrows, boxes and each half of an emoji. */
const SYMBOL_RATE = 1.3;
/** A run such as a table's `-----` is one token or a few. */
const REPEAT_RATE = 0.1;

const rates: ((Size & { runs: boolean }) | undefined)[] = new Array(0x100);

function rateOf(code: number) {
  const char = String.fromCharCode(code);
  const [, older = SYMBOL_RATE, newer = older] = RATES.find(([chars]) => chars.test(char)) ?? [];
  rates[code] = { older, newer, runs: /[\p{P}\p{S}\n]/u.test(char) };
  return rates[code];
}

export function sizeOf(text: string): Size {
  let [older, newer, last] = [0, 0, -1];
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const rate = rates[code] ?? rateOf(code);
    const repeats = code === last && rate.runs;
    older += repeats ? REPEAT_RATE : rate.older;
    newer += repeats ? REPEAT_RATE : rate.newer;
    last = code;
  }
  return { older, newer };
}

/** For the client's own English text, of which only the length is known. */
export const sizeOfChars = (chars: number): Size => ({ older: chars / 4.2, newer: chars / 3 });
