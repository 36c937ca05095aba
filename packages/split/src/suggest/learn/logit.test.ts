import { expect, it } from 'vitest';
import { fitLogit, probabilitiesOf } from './logit.ts';

const features = Float64Array.of(1, 0);
const choices = (first: number, second: number) => [
  { features, chosen: 0, importance: first },
  { features, chosen: 1, importance: second },
];
const vague = { mean: 0, spread: 1000, least: 0 };

it.each([0, 8])('finds the log odds of the choices, from a start of %i', (start) => {
  expect(fitLogit(choices(30, 10), [vague], [start])[0]).toBeCloseTo(Math.log(3), 2);
});

it('keeps a weight at its least value', () => {
  expect(fitLogit(choices(10, 30), [vague], [1])).toEqual([0]);
});

it('does not overflow', () => {
  expect(probabilitiesOf(features, [5000])).toEqual([1, 0]);
});
