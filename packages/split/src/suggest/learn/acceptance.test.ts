import { expect, it } from 'vitest';
import { calibrate, type Trial } from './acceptance.ts';

const trials = (count: number, confidence: number, isRight: boolean): Trial[] =>
  Array.from({ length: count }, (_, at) => ({
    owner: at % 4,
    guess: (at + Number(!isRight)) % 4,
    confidence,
    likelihood: isRight ? confidence : 0.1,
  }));

it.each([
  [24, 0, 0],
  [25, 0, 25],
  [40, 1, 0],
  [41, 1, 42],
])('with %i right and %i wrong, counts %i as confident', (right, wrong, confident) => {
  const all = [...trials(right, 0.9, true), ...trials(wrong, 0.9, false), ...trials(12, 0.6, true)];
  expect(calibrate(all).calibration.confident).toBe(confident);
});

it('accepts down to the last confidence that is precise, and only for owners that were tried', () => {
  const { accepts, calibration } = calibrate([
    ...trials(44, 0.95, true),
    ...trials(1, 0.9, false),
    ...trials(6, 0.8, false),
  ]);
  expect(calibration).toEqual({ known: 51, confident: 45, precision: 44 / 45, refusedBecause: undefined });
  expect([accepts(0, 0.9), accepts(0, 0.89), accepts(4, 0.99)]).toEqual([true, false, false]);
});
