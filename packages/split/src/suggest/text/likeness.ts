import { sumOf } from '@memfleet/files';
import { blankScores, type Problem, voteOf } from '../problem.ts';
import { addTo, dot, type Vector } from './vectors.ts';

/** Less than this is what rounding leaves of a centroid whose only memory was taken out. */
const EMPTY = 1e-4;

/**
 * The cosine of each item with the centroid of each candidate's other memories. Taking an item out of a
 * centroid is arithmetic on one dot product, so leaving one out is exact and costs nothing.
 */
export function likenessOf(
  problem: Problem,
  vectors: Vector[],
  termCount: number,
): { scores: Float32Array[]; centroids: Float32Array[] } {
  const scores = blankScores(problem);
  const centroids = problem.candidates.map((_, owner) => {
    const votes = problem.items.map((item, at) => (vectors[at]?.terms.length ? voteOf(item, owner) : 0));
    const sum = new Float32Array(termCount);
    for (const [item, vote] of votes.entries()) if (vote > 0) addTo(sum, vectors[item] as Vector, vote);

    const dots = vectors.map((vector) => dot(vector, sum));
    const squaredLength = sumOf(votes.keys(), (item) => (votes[item] as number) * (dots[item] as number));
    scores.forEach((row, item) => {
      const [vote, product] = [votes[item] as number, dots[item] as number];
      const rest = squaredLength - 2 * vote * product + vote ** 2;
      row[owner] = rest > EMPTY ? (product - vote) / Math.sqrt(rest) : Number.NaN;
    });
    const length = Math.sqrt(squaredLength) || 1;
    for (let term = 0; term < termCount; term++) (sum[term] as number) /= length;
    return sum;
  });
  scores.forEach(fillGaps);
  return { scores, centroids };
}

/** Any two notes share some words. That must not favour a candidate over one with no memories to compare. */
function fillGaps(row: Float32Array): void {
  if (!row.includes(Number.NaN)) return;
  const measured = row.filter((score) => !Number.isNaN(score));
  const least = measured.length > 0 ? Math.min(...measured) : 0;
  row.set(row.map((score) => (Number.isNaN(score) ? least : score)));
}
