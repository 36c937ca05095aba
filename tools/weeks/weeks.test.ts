import { expect, it } from 'vitest';
import { play, STEPS } from './play.ts';

it('keeps each memory with its owner through the weeks after a migration', { timeout: 300_000 }, async () => {
  const runs = [];
  for (let seed = 1; seed <= 20; seed++) runs.push(await play(seed, 25));
  expect(new Set(runs.flatMap(({ taken }) => [...taken]))).toEqual(new Set(Object.keys(STEPS)));
  expect(runs.reduce((sum, { checked }) => sum + checked, 0)).toBeGreaterThan(1_000);
});
