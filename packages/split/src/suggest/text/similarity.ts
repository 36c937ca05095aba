import { blankScores, type RankingProblem, voteOf } from '../problem.ts';
import { addTo, dot, type Vector } from './vectors.ts';

/** Below this squared length a centroid is empty: its only memory was left out, and the rest is rounding error. */
const EMPTY = 1e-4;

/**
 * The cosine of each item with the centroid of each candidate's other memories. Taking an item out of a
 * centroid is arithmetic on one dot product, so leaving one out is exact and costs nothing.
 */
export function similarityOf(problem: RankingProblem, vectors: Vector[], termCount: number): Float32Array[] {
  const scores = blankScores(problem);
  const sum = new Float32Array(termCount);
  const dots = new Float64Array(vectors.length);
  for (const owner of problem.candidates.keys()) {
    const votes = sumMemories(problem, vectors, owner, sum.fill(0));
    let squaredLength = 0;
    for (let item = 0; item < vectors.length; item++) {
      dots[item] = dot(vectors[item] as Vector, sum);
      squaredLength += (votes[item] as number) * (dots[item] as number);
    }
    scores.forEach((row, item) => {
      const vote = votes[item] as number;
      const product = dots[item] as number;
      const rest = squaredLength - 2 * vote * product + vote ** 2;
      row[owner] = rest > EMPTY ? (product - vote) / Math.sqrt(rest) : Number.POSITIVE_INFINITY;
    });
  }
  scores.forEach(fillGaps);
  return scores;
}

/** The centroid of each candidate's memories, with length 1. */
export function centroidsOf(problem: RankingProblem, vectors: Vector[], termCount: number): Float32Array[] {
  return problem.candidates.map((_, owner) => {
    const sum = new Float32Array(termCount);
    sumMemories(problem, vectors, owner, sum);
    const length = Math.sqrt(sum.reduce((squares, weight) => squares + weight ** 2, 0)) || 1;
    return sum.map((weight) => weight / length);
  });
}

/** Adds one owner's memories to `sum`, and returns how much of each item went in. */
function sumMemories(
  { items }: RankingProblem,
  vectors: Vector[],
  owner: number,
  sum: Float32Array,
): number[] {
  return items.map((item, at) => {
    const vector = vectors[at] as Vector;
    const vote = vector.terms.length > 0 ? voteOf(item, owner) : 0;
    if (vote > 0) addTo(sum, vector, vote);
    return vote;
  });
}

/**
 * A candidate with no memories to compare, marked by infinity, gets the row's lowest score. Any two notes
 * share some words, and that alone must not favour the others.
 */
function fillGaps(row: Float32Array): void {
  const least = row.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  row.forEach((score, owner) => {
    if (!Number.isFinite(score)) row[owner] = Number.isFinite(least) ? least : 0;
  });
}
