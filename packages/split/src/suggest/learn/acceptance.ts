import { groupBy, plural, sumOf, unique } from '@memfleet/base/files';

export interface Calibration {
  /** The known memories that it was measured on: those with one owner. */
  known: number;
  /** Of those, how many would have been accepted when left out. */
  confident: number;
  /** The share of those that were right. */
  precision: number | undefined;
  /** Set when none is accepted. */
  refusedBecause: string | undefined;
}

/** The top prediction for a known memory, made with its owner held out. */
export interface Trial {
  owner: number;
  guess: number;
  confidence: number;
  /** The probability that the true owner was given, among the candidates. */
  likelihood: number;
}

export interface Acceptance {
  calibration: Calibration;
  accepts(guess: number, confidence: number): boolean;
}

const MIN_KNOWN = 25;
/** Predictions of an owner with fewer known memories than this cannot have been validated. */
const MIN_OWNED = 2;
/** Stops many confident predictions from hiding the poor precision of less confident ones. */
const MIN_CONFIDENCE = 0.75;
const TARGET_PRECISION = 0.9;
/** A one-sided 95% bound, since every threshold is tested. Passing takes 25 right out of 25, or 41 out of 42. */
const Z_SCORE = 1.645;
/**
 * The model must beat the owners' base rates by this factor. If one agent owns nearly everything, always naming it is
 * precise but proves nothing.
 */
const MIN_LIKELIHOOD_RATIO = 100;

export const refuse = (known: number, refusedBecause: string): Acceptance => ({
  calibration: { known, confident: 0, precision: undefined, refusedBecause },
  accepts: () => false,
});

/** Why nothing can be measured on known memories with these owners, if so. */
export function whyTooSmall(owners: number[]): string | undefined {
  if (owners.length < MIN_KNOWN)
    return `the store is too small: ${plural(owners.length, 'memory has', 'memories have')} one known owner, and it takes ${MIN_KNOWN}`;
  return unique(owners).length === 1 ? 'the known memories all have the same owner' : undefined;
}

/**
 * Finds the lowest confidence threshold at which the held-out predictions reach the target precision with statistical
 * significance.
 */
export function calibrate(trials: Trial[]): Acceptance {
  const known = trials.length;
  const byOwner = groupBy(trials, ({ owner }) => owner);
  const owned = (owner: number) => byOwner.get(owner)?.length ?? 0;
  const gain = sumOf(trials, ({ owner, likelihood }) => Math.log((likelihood * known) / owned(owner)));
  if (!(gain >= Math.log(MIN_LIKELIHOOD_RATIO)))
    return refuse(
      known,
      'the store is too hard: on its known memories, guesses are not clearly better than chance',
    );

  const ranked = trials
    .filter(({ owner, guess }) => owned(guess) - Number(owner === guess) >= MIN_OWNED)
    .filter(({ confidence }) => confidence >= MIN_CONFIDENCE)
    .sort((a, b) => b.confidence - a.confidence);
  let acceptance = refuse(
    known,
    `the store is too hard: its known memories do not show ${TARGET_PRECISION * 100}% precision`,
  );
  let right = 0;
  for (const [at, { owner, guess, confidence: threshold }] of ranked.entries()) {
    const confident = at + 1;
    right += Number(owner === guess);
    // No threshold falls between equal confidences.
    if (ranked[confident]?.confidence === threshold || !showsTarget(right, confident)) continue;
    acceptance = {
      calibration: { known, confident, precision: right / confident, refusedBecause: undefined },
      accepts: (candidate, confidence) => confidence >= threshold && owned(candidate) >= MIN_OWNED,
    };
  }
  return acceptance;
}

/** Whether the Wilson lower bound on the precision reaches the target. */
function showsTarget(right: number, count: number): boolean {
  const deviation = Math.sqrt(count * TARGET_PRECISION * (1 - TARGET_PRECISION));
  return right - count * TARGET_PRECISION >= Z_SCORE * deviation;
}
