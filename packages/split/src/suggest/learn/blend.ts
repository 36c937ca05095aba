import { sumOf } from '@memfleet/base/files';
import type { EvidenceScores } from '../problem.ts';
import { type Choice, fitLogit, type Prior, probabilitiesOf } from './logit.ts';
import { STRANGER_ODDS, strangerShift } from './stranger.ts';

/** A memory with exactly one known owner. */
export interface Example {
  item: number;
  owner: number;
}

/**
 * Weights may not be negative. Holding a memory out lowers its own owner's scores a little, and a negative weight would
 * exploit that leak. The prior mean is above 0, so that evidence which no known memory has still breaks ties.
 */
const EVIDENCE_PRIOR: Prior = { mean: 0.1, spread: 1, least: 0 };
/** Low, so that confidences stay modest when nothing has validated them. */
const EVEN_WEIGHT = 0.2;
const STRANGER_PRIOR: Prior = { mean: 0, spread: 10, least: Number.NEGATIVE_INFINITY };
const NEGLIGIBLE = 1e-6;

/**
 * Combines the kinds of evidence in a conditional logit model. Besides the candidates there is a "stranger" class,
 * meaning none of them. It has only a bias weight, and wins when a memory resembles nobody's.
 */
export class Blend {
  readonly #evidence: { source: EvidenceScores; scale: number }[];
  readonly #width: number;

  constructor(evidence: EvidenceScores[], candidateCount: number) {
    this.#width = candidateCount;
    this.#evidence = evidence
      .map((source) => ({ source, scale: source.scale ?? scaleOf(source) }))
      .filter(({ scale }) => scale > 0);
  }

  /** For a store with too little to learn from. */
  get evenWeights(): number[] {
    return [...this.#evidence.map(() => EVEN_WEIGHT), 0];
  }

  /**
   * Each example gives two training cases: one as it is, and one with its owner removed, where the stranger is the
   * right answer.
   */
  choicesOf({ item, owner }: Example): Choice[] {
    const features = this.#featuresOf(item);
    const size = this.#evidence.length + 1;
    const withoutOwner = features
      .slice()
      .copyWithin(owner * size, (owner + 1) * size)
      .subarray(0, -size);
    return [
      { features, chosen: owner, importance: 1 },
      { features: withoutOwner, chosen: this.#width - 1, importance: STRANGER_ODDS },
    ];
  }

  fit(choices: Choice[], start?: number[]): number[] {
    return fitLogit(choices, [...this.#evidence.map(() => EVIDENCE_PRIOR), STRANGER_PRIOR], start);
  }

  /** The weights, with the stranger's bias raised to fit these unlabelled items. */
  adaptedTo(items: number[], weights: number[]): number[] {
    const strangerProbabilities = items.map(
      (item) => probabilitiesOf(this.#featuresOf(item), weights).at(-1) as number,
    );
    return weights.with(-1, (weights.at(-1) as number) + strangerShift(strangerProbabilities));
  }

  /** One probability for each candidate. The rest, up to 1, is the stranger's. */
  confidences(item: number, weights: number[]): number[] {
    return probabilitiesOf(this.#featuresOf(item), weights).slice(0, -1);
  }

  /** The evidence that favours `owner` over the average candidate, strongest first. */
  support(item: number, owner: number, weights: number[]): EvidenceScores[] {
    return this.#evidence
      .map(({ source, scale }, at) => {
        const row = source.scores[item] as Float32Array;
        return { source, lead: (((row[owner] as number) - meanOf(row)) / scale) * (weights[at] as number) };
      })
      .filter(({ lead }) => lead > NEGLIGIBLE)
      .sort((a, b) => b.lead - a.lead)
      .map(({ source }) => source);
  }

  #featuresOf(item: number): Float64Array {
    const size = this.#evidence.length + 1;
    const features = new Float64Array((this.#width + 1) * size);
    this.#evidence.forEach(({ source, scale }, at) => {
      const row = source.scores[item] as Float32Array;
      for (let owner = 0; owner < row.length; owner++)
        features[owner * size + at] = (row[owner] as number) / scale;
    });
    features[features.length - 1] = 1;
    return features;
  }
}

const meanOf = (row: Float32Array) => row.reduce((sum, score) => sum + score, 0) / row.length;

/**
 * The typical standard deviation of the candidates' scores, over the items where they differ at all. 0 if they never
 * do.
 */
function scaleOf({ scores }: EvidenceScores): number {
  const variances = scores
    .map((row) => {
      const mean = meanOf(row);
      return row.reduce((sum, score) => sum + (score - mean) ** 2, 0) / row.length;
    })
    .filter((variance) => variance > NEGLIGIBLE ** 2);
  return Math.sqrt(sumOf(variances, (variance) => variance / variances.length));
}
