const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
const UNSPACED_RUN = new RegExp(`[${UNSPACED}ー]+`, 'gu');
const READABLE = new RegExp(`\\p{L}\\P{N}{2}|[${UNSPACED}]`, 'u');
/** A word, or one mark: how an agent punctuates and lays out a note is part of its hand. */
const TOKEN = /[\p{L}\p{M}\p{N}]+|\S/gu;

/** Where a script does not set its words apart, each two neighbouring characters stand for one. */
function asBigrams(run: string): string {
  const characters = [...run];
  const bigrams = characters.slice(1).map((character, at) => characters[at] + character);
  return ` ${bigrams.join(' ') || run} `;
}

export const tokensOf = (text: string): string[] =>
  text.toLowerCase().replace(UNSPACED_RUN, asBigrams).match(TOKEN) ?? [];

/** Whether a token would mean anything to a reader. */
export const isWord = (token: string): boolean => READABLE.test(token);

/** Numbers each token in the order that it is first seen. */
export class Vocabulary {
  readonly tokens: string[] = [];
  readonly #ids = new Map<string, number>();

  encode(text: string): Int32Array {
    const tokens = tokensOf(text);
    const ids = new Int32Array(tokens.length);
    tokens.forEach((token, at) => {
      let id = this.#ids.get(token);
      if (id === undefined) {
        id = this.tokens.push(token) - 1;
        this.#ids.set(token, id);
      }
      ids[at] = id;
    });
    return ids;
  }
}

const PAIR_BITS = 18;
export const PAIR_COUNT = 2 ** PAIR_BITS;

/** Each two neighbouring tokens, hashed, since a large store has millions of different pairs. */
export function pairsOf(ids: Int32Array): Int32Array {
  return ids
    .subarray(1)
    .map(
      (id, at) =>
        Math.imul(Math.imul((ids[at] as number) + 1, 0x85ebca6b) ^ id, 0x9e3779b1) >>> (32 - PAIR_BITS),
    );
}
