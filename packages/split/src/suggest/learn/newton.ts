/** A loss and its derivatives at one point. */
export interface Survey {
  weights: number[];
  loss: number;
  slope: number[];
  /** Only the cells on and below the diagonal are filled. */
  curvature: Float64Array;
}

const MAX_STEPS = 50;
const MAX_SWEEPS = 200;
const TOLERANCE = 0.005;

/** Newton's method for a convex loss, with a lower bound on each weight. */
export function minimise(
  surveyAt: (weights: number[]) => Survey,
  start: number[],
  bounds: number[],
): number[] {
  let here = surveyAt(start);
  for (let step = 0; step < MAX_STEPS; step++) {
    const from = here;
    let move = newtonMove(from, bounds);
    do {
      if (!move.some((change) => Math.abs(change) > TOLERANCE)) return from.weights;
      here = surveyAt(move.map((change, at) => (from.weights[at] as number) + change));
      move = move.map((change) => change / 2);
    } while (!(here.loss < from.loss));
  }
  return here.weights;
}

/** Minimises the loss's quadratic model one weight at a time, which keeps each within its bound. */
function newtonMove({ weights, slope, curvature }: Survey, bounds: number[]): number[] {
  const size = weights.length;
  const bend = (a: number, b: number) => curvature[Math.max(a, b) * size + Math.min(a, b)] as number;
  const move = weights.map(() => 0);
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    let largest = 0;
    for (let a = 0; a < size; a++) {
      let pull = slope[a] as number;
      for (let b = 0; b < size; b++) pull += bend(a, b) * (move[b] as number);
      const lowest = (bounds[a] as number) - (weights[a] as number);
      const next = Math.max(lowest, (move[a] as number) - pull / bend(a, a));
      largest = Math.max(largest, Math.abs(next - (move[a] as number)));
      move[a] = next;
    }
    if (largest < TOLERANCE / 100) break;
  }
  return move;
}
