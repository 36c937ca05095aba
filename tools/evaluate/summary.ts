import type { Outcome } from './trial.ts';

const percent = (part: number, whole: number) =>
  whole === 0 ? '-' : `${((100 * part) / whole).toFixed(1)}%`;

export function summarise(outcomes: Outcome[]) {
  const accepted = outcomes.filter(({ isAccepted }) => isAccepted);
  const right = (some: Outcome[]) => some.filter(({ isRight }) => isRight).length;
  return {
    hidden: outcomes.length,
    accepted: accepted.length,
    wrong: accepted.length - right(accepted),
    placed: percent(accepted.length, outcomes.length),
    precision: percent(right(accepted), accepted.length),
    'first guess': percent(right(outcomes), outcomes.length),
  };
}
