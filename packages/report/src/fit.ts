import { groupBy, memoizeWeakly, plural } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { sizeOf, type Tokenizer, tokenizerOf } from '@memfleet/model/claude-code';
import { firstRequestIn, newestThreadsOf } from '@memfleet/model/transcripts';

/** How the estimate of tokens compares with the API's counts of the user's own first requests. */
export interface Fit {
  /** `newer` is the tokenizer of Opus 4.7 and later models. */
  tokenizer: Tokenizer;
  requests: number;
  /** The median ratio of the API's count to the estimate. */
  factor: number;
  /** With that factor, nine in ten of those requests are estimated within this share of their count. */
  error: number;
  /** Estimates are multiplied by `factor`, unless the requests are too few or do not agree. */
  isApplied: boolean;
}

const ENOUGH_REQUESTS = 3;
const MOST_ERROR = 0.25;
/** Counts that are off by a larger factor cannot be real. A gateway may have made them up. */
const MOST_FACTOR = 2;

const thousandths = (value: number) => Math.round(value * 1000) / 1000;

const quantileOf = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? 0;

export const fitsOf = memoizeWeakly((fleet: Fleet): Fit[] => {
  const firsts = newestThreadsOf(fleet).flatMap((file) => firstRequestIn(fleet.files, file) ?? []);
  return [...groupBy(firsts, ({ model }) => tokenizerOf(model))].map(([tokenizer, own]) => {
    const ratios = own.map(({ text, tokens }) => tokens / sizeOf(text)[tokenizer]);
    const factor = quantileOf(ratios, 0.5);
    const error = quantileOf(
      ratios.map((ratio) => Math.abs(factor / ratio - 1)),
      0.9,
    );
    const isApplied =
      own.length >= ENOUGH_REQUESTS && error <= MOST_ERROR && Math.max(factor, 1 / factor) <= MOST_FACTOR;
    return {
      tokenizer,
      requests: own.length,
      factor: thousandths(factor),
      error: thousandths(error),
      isApplied,
    };
  });
});

export const factorOf = (fleet: Fleet, tokenizer: Tokenizer): number =>
  fitsOf(fleet).find((fit) => fit.tokenizer === tokenizer && fit.isApplied)?.factor ?? 1;

export function describeFit({ tokenizer, requests, factor, error, isApplied }: Fit): string {
  const estimates = `Token estimates${tokenizer === 'older' ? ' for models before Opus 4.7' : ''}`;
  const basis = `${plural(requests, 'first request')} of yours`;
  if (isApplied)
    return `${estimates} are fitted to ${basis} (× ${factor.toFixed(2)}). Nine in ten are then within ${Math.max(1, Math.ceil(error * 100))}% of the API's count.`;
  return requests < ENOUGH_REQUESTS
    ? `${estimates} are not fitted yet: that takes ${ENOUGH_REQUESTS} first requests, and the transcripts have ${requests}.`
    : `${estimates} are not fitted, since the API's counts of ${basis} do not follow their text.`;
}
