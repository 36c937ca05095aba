import { memoize } from '@memfleet/base/files';
import { pricesOf } from '@memfleet/model/claude-code';
import { addTokens, type Billed, noTokens, type Tokens } from '@memfleet/model/transcripts';

/** Dollars, for one token or for many. `written` is for all input that was not read from the cache. */
export interface Dollars {
  written: number;
  read: number;
  output: number;
}

/** Tokens with their cost. */
export interface Sum {
  tokens: Tokens;
  usd: Dollars;
}

export const listPricesOf = memoize(pricesOf);

export const noSum = (): Sum => ({ tokens: noTokens(), usd: { written: 0, read: 0, output: 0 } });

export const usdOf = ({ usd }: Sum): number => usd.written + usd.read + usd.output;

export const writtenOf = ({ input, cacheWrite }: Tokens): number => input + cacheWrite;

/** `scale` brings list prices to what the client counted. */
export function addSum(sum: Sum, { tokens, usd }: Sum, scale = 1): Sum {
  addTokens(sum.tokens, tokens);
  sum.usd.written += usd.written * scale;
  sum.usd.read += usd.read * scale;
  sum.usd.output += usd.output * scale;
  return sum;
}

export const totalOf = (sums: Sum[]): Sum => sums.reduce((total, sum) => addSum(total, sum), noSum());

/** The price of one token of each kind in this request. */
export function ratesOf({ model, tokens, longWrite }: Billed): Dollars {
  const prices = listPricesOf(model);
  const long = Math.min(longWrite, tokens.cacheWrite);
  const usd =
    tokens.input * prices.input + (tokens.cacheWrite - long) * prices.write + long * prices.longWrite;
  return { written: usd / writtenOf(tokens) || prices.write, read: prices.read, output: prices.output };
}

export function priced(billed: Billed): Sum {
  const { tokens } = billed;
  const { written, read, output } = ratesOf(billed);
  return {
    tokens,
    usd: {
      written: written * writtenOf(tokens),
      read: read * tokens.cacheRead,
      output: output * tokens.output,
    },
  };
}

/** What carrying one text has cost. */
export interface Paid {
  requests: number;
  written: number;
  read: number;
  writtenUsd: number;
  readUsd: number;
}

export const nothingPaid = (): Paid => ({ requests: 0, written: 0, read: 0, writtenUsd: 0, readUsd: 0 });

/** Adds a `share` of `more`. */
export function addPaid<Own extends Paid>(paid: Own, more: Paid, share = 1, scale = 1): Own {
  paid.requests += more.requests;
  paid.written += more.written * share;
  paid.read += more.read * share;
  paid.writtenUsd += more.writtenUsd * share * scale;
  paid.readUsd += more.readUsd * share * scale;
  return paid;
}

export const usdPaid = ({ writtenUsd, readUsd }: Paid): number => writtenUsd + readUsd;
