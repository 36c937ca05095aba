import { hasUnspacedScript, isFunctionWord, withWordsApart } from '@memfleet/base/files';

/** A word, or one punctuation mark. Punctuation and layout help to tell who wrote a note. */
const TOKEN = /[\p{L}\p{M}\p{N}]+|\S/gu;

export const tokensOf = (text: string): string[] => withWordsApart(text.toLowerCase()).match(TOKEN) ?? [];

/** Whether a token would tell a reader anything about a text. */
export const isWord = (token: string): boolean =>
  (/\p{L}\P{N}{2}/u.test(token) && !isFunctionWord(token)) || hasUnspacedScript(token);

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

/** The bigrams, hashed, since a large store has millions of different ones. */
export function pairsOf(ids: Int32Array): Int32Array {
  return ids
    .subarray(1)
    .map(
      (id, at) =>
        Math.imul(Math.imul((ids[at] as number) + 1, 0x85ebca6b) ^ id, 0x9e3779b1) >>> (32 - PAIR_BITS),
    );
}
