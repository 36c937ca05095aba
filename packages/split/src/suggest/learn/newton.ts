/** A loss and its derivatives at one point. */
export interface LossAtPoint {
  weights: number[];
  loss: number;
  gradient: number[];
  /** Only the cells on and below the diagonal are filled. */
  hessian: Float64Array;
}

const MAX_STEPS = 50;
const MAX_SWEEPS = 200;
const TOLERANCE = 0.005;

/** Newton's method for a convex loss, with a lower bound on each weight. */
export function minimise(
  lossAt: (weights: number[]) => LossAtPoint,
  start: number[],
  bounds: number[],
): number[] {
  let here = lossAt(start);
  for (let step = 0; step < MAX_STEPS; step++) {
    const from = here;
    let move = newtonStep(from, bounds);
    do {
      if (!move.some((change) => Math.abs(change) > TOLERANCE)) return from.weights;
      here = lossAt(move.map((change, at) => (from.weights[at] as number) + change));
      move = move.map((change) => change / 2);
    } while (!(here.loss < from.loss));
  }
  return here.weights;
}

/** Minimises the loss's quadratic approximation by coordinate descent, which keeps each weight within its bound. */
function newtonStep({ weights, gradient, hessian }: LossAtPoint, bounds: number[]): number[] {
  const size = weights.length;
  const hessianAt = (a: number, b: number) => hessian[Math.max(a, b) * size + Math.min(a, b)] as number;
  const move = weights.map(() => 0);
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    let largest = 0;
    for (let a = 0; a < size; a++) {
      let partialDerivative = gradient[a] as number;
      for (let b = 0; b < size; b++) partialDerivative += hessianAt(a, b) * (move[b] as number);
      const lowest = (bounds[a] as number) - (weights[a] as number);
      const next = Math.max(lowest, (move[a] as number) - partialDerivative / hessianAt(a, a));
      largest = Math.max(largest, Math.abs(next - (move[a] as number)));
      move[a] = next;
    }
    if (largest < TOLERANCE / 100) break;
  }
  return move;
}
