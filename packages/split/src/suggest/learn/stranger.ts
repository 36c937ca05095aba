import { sumOf } from '@memfleet/base/files';

/** The odds, in training, that a memory belongs to an agent that nothing is known of. */
export const STRANGER_ODDS = 0.1;
const MAX_SHARE = 0.8;
const ROUNDS = 50;
/** The odds in training count as this many memories, so that a few odd ones do not move them far. */
const PRIOR_MEMORIES = 5;

/**
 * How much to add to the stranger's weight, given its probability for each memory of unknown owner. These need
 * not be like the known ones: an agent whose transcripts have all expired may own most of them. The stranger's
 * share is estimated by expectation-maximisation, and is only ever raised.
 */
export function strangerShift(probabilities: number[]): number {
  const trained = STRANGER_ODDS / (1 + STRANGER_ODDS);
  let factor = 1;
  for (let round = 0; round < ROUNDS; round++) {
    const expected = sumOf(probabilities, (p) => (p * factor) / (p * factor + 1 - p));
    const share = Math.min(
      MAX_SHARE,
      (expected + trained * PRIOR_MEMORIES) / (probabilities.length + PRIOR_MEMORIES),
    );
    factor = Math.max(1, share / (1 - share) / STRANGER_ODDS);
  }
  return Math.log(factor);
}
