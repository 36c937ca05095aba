import { sumOf } from '@memfleet/base/files';
import { type LossAtPoint, minimise } from './newton.ts';

/** A choice among options, for a conditional logit: one weight for each feature, whatever the option. */
export interface Choice {
  /** The features of the first option, then those of the second, and so on. */
  features: Float64Array;
  chosen: number;
  importance: number;
}

/** A Gaussian prior on a weight, with standard deviation `spread` and the lower bound `least`. */
export interface Prior {
  mean: number;
  spread: number;
  least: number;
}

/** An option less likely than this adds too little to the Hessian to be worth computing. */
const UNLIKELY = 1e-3;

export function probabilitiesOf(features: Float64Array, weights: readonly number[]): number[] {
  const scores: number[] = [];
  for (let start = 0; start < features.length; start += weights.length) {
    let score = 0;
    for (let at = 0; at < weights.length; at++)
      score += (features[start + at] as number) * (weights[at] as number);
    scores.push(score);
  }
  const best = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return odds.map((value) => value / total);
}

/** The maximum a posteriori weights. The loss is convex, so `start` changes only how long it takes to find them. */
export function fitLogit(
  choices: Choice[],
  priors: Prior[],
  start = priors.map(({ mean }) => mean),
): number[] {
  return minimise(
    (weights) => lossAt(weights, choices, priors),
    start,
    priors.map(({ least }) => least),
  );
}

function lossAt(weights: number[], choices: Choice[], priors: Prior[]): LossAtPoint {
  const size = weights.length;
  const gradient = priors.map(({ mean, spread }, at) => ((weights[at] as number) - mean) / spread ** 2);
  let loss = sumOf(priors.entries(), ([at, { spread }]) => ((gradient[at] as number) * spread) ** 2 / 2);
  const hessian = new Float64Array(size * size);
  for (const [at, { spread }] of priors.entries()) hessian[at * size + at] = 1 / spread ** 2;

  const expected = new Float64Array(size);
  const deviation = new Float64Array(size);
  for (const { features, chosen, importance } of choices) {
    const probabilities = probabilitiesOf(features, weights);
    loss -= importance * Math.log(Math.max(probabilities[chosen] as number, Number.MIN_VALUE));
    expected.fill(0);
    for (let option = 0; option < probabilities.length; option++) {
      const probability = probabilities[option] as number;
      for (let a = 0; a < size; a++)
        (expected[a] as number) += probability * (features[option * size + a] as number);
    }
    for (let option = 0; option < probabilities.length; option++) {
      const probability = probabilities[option] as number;
      if (probability < UNLIKELY) continue;
      for (let a = 0; a < size; a++)
        deviation[a] = (features[option * size + a] as number) - (expected[a] as number);
      addProducts(hessian, deviation, importance * probability);
    }
    for (let a = 0; a < size; a++)
      (gradient[a] as number) +=
        importance * ((expected[a] as number) - (features[chosen * size + a] as number));
  }
  return { weights, loss, gradient, hessian };
}

function addProducts(matrix: Float64Array, values: Float64Array, times: number): void {
  for (let a = 0; a < values.length; a++) {
    const scaled = times * (values[a] as number);
    for (let b = 0; b <= a; b++) (matrix[a * values.length + b] as number) += scaled * (values[b] as number);
  }
}
