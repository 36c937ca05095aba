import { sumOf } from '@memfleet/files';

/** A choice among options, for a conditional logit: one weight for each feature, whatever the option. */
export interface Choice {
  /** The features of the first option, then those of the second, and so on. */
  features: Float64Array;
  chosen: number;
  importance: number;
}

/** What a weight is expected to be before any choice is seen, give or take `spread`. */
export interface Prior {
  mean: number;
  spread: number;
  least: number;
}

const MAX_STEPS = 50;
const MAX_SWEEPS = 200;
const TOLERANCE = 1e-3;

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

/** The likeliest weights, by Newton's method. The loss is convex, so `start` changes only how long it takes. */
export function fitLogit(
  choices: Choice[],
  priors: Prior[],
  start = priors.map(({ mean }) => mean),
): number[] {
  let here = surveyAt(start, choices, priors);
  for (let step = 0; step < MAX_STEPS; step++) {
    let move = newtonMove(here, priors);
    const from = here;
    const moved = () => from.weights.map((weight, at) => weight + (move[at] as number));
    do {
      if (!move.some((change) => Math.abs(change) > TOLERANCE)) return from.weights;
      here = surveyAt(moved(), choices, priors);
      move = move.map((change) => change / 2);
    } while (!(here.loss < from.loss));
  }
  return here.weights;
}

interface Survey {
  weights: number[];
  loss: number;
  slope: number[];
  /** Only the cells on and below the diagonal are filled. */
  curvature: Float64Array;
}

function surveyAt(weights: number[], choices: Choice[], priors: Prior[]): Survey {
  const size = weights.length;
  const slope = priors.map(({ mean, spread }, at) => ((weights[at] as number) - mean) / spread ** 2);
  let loss = sumOf(priors.entries(), ([at, { spread }]) => ((slope[at] as number) * spread) ** 2 / 2);
  const curvature = new Float64Array(size * size);
  for (const [at, { spread }] of priors.entries()) curvature[at * size + at] = 1 / spread ** 2;

  const expected = new Float64Array(size);
  const addProducts = (values: Float64Array, start: number, times: number) => {
    for (let a = 0; a < size; a++) {
      const scaled = times * (values[start + a] as number);
      if (scaled === 0) continue;
      for (let b = 0; b <= a; b++)
        (curvature[a * size + b] as number) += scaled * (values[start + b] as number);
    }
  };
  for (const { features, chosen, importance } of choices) {
    const probabilities = probabilitiesOf(features, weights);
    loss -= importance * Math.log(Math.max(probabilities[chosen] as number, Number.MIN_VALUE));
    expected.fill(0);
    for (let option = 0; option < probabilities.length; option++) {
      const probability = probabilities[option] as number;
      for (let a = 0; a < size; a++)
        (expected[a] as number) += probability * (features[option * size + a] as number);
      addProducts(features, option * size, importance * probability);
    }
    addProducts(expected, 0, -importance);
    for (let a = 0; a < size; a++)
      (slope[a] as number) +=
        importance * ((expected[a] as number) - (features[chosen * size + a] as number));
  }
  return { weights, loss, slope, curvature };
}

/** Minimises the loss's quadratic model one weight at a time, which keeps each above its least value. */
function newtonMove({ weights, slope, curvature }: Survey, priors: Prior[]): number[] {
  const size = weights.length;
  const bend = (a: number, b: number) => curvature[Math.max(a, b) * size + Math.min(a, b)] as number;
  const move = weights.map(() => 0);
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    for (let a = 0; a < size; a++) {
      let pull = slope[a] as number;
      for (let b = 0; b < size; b++) pull += bend(a, b) * (move[b] as number);
      const lowest = (priors[a] as Prior).least - (weights[a] as number);
      move[a] = Math.max(lowest, (move[a] as number) - pull / bend(a, a));
    }
  }
  return move;
}
