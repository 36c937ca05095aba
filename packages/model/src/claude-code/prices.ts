/** List prices in dollars for one token. */
export interface Prices {
  input: number;
  /** `write` is for the five-minute cache, and `longWrite` for the one-hour cache. */
  write: number;
  longWrite: number;
  read: number;
  output: number;
}

/** Dollars for a million tokens of input, and for a million read from the cache, as the client prices them. */
const LIST: [model: RegExp, input: number, read: number][] = [
  [/opus-5-[56](?!\d)/, 4, 0.2],
  [/opus-(?:4-[5-8](?!\d)|5(?!-\d(?!\d)))/, 5, 0.5],
  [/sonnet-5-[56](?!\d)/, 2, 0.1],
  [/sonnet-5(?!-\d(?!\d))/, 2, 0.2],
  [/sonnet-4|3-7-sonnet/, 3, 0.3],
  [/haiku-5-5(?!\d)/, 0.1, 0.01],
  [/haiku-4-5/, 1, 0.1],
  [/3-5-haiku/, 0.8, 0.08],
  [/(?:fable|mythos)-5-2(?!\d)/, 8, 0.2],
  [/fable-5-1(?!\d)/, 10, 0.25],
  [/(?:fable|mythos)-5(?!-\d(?!\d))/, 10, 1],
];

export const CACHE_LIFETIME_MS = { write: 5 * 60_000, longWrite: 60 * 60_000 };

/** An unknown model is priced like the default model, as it is in the client. */
export function pricesOf(model: string): Prices & { isKnown: boolean } {
  const row = LIST.find(([name]) => name.test(model));
  const [, perMillion, read] = row ?? (LIST[0] as (typeof LIST)[number]);
  const input = perMillion / 1e6;
  return {
    input,
    write: 1.25 * input,
    longWrite: 2 * input,
    read: read / 1e6,
    output: 5 * input,
    isKnown: row !== undefined,
  };
}
