import { expect, it } from 'vitest';
import { play, STEPS } from './play.ts';

it('keeps each memory with its owner through the weeks after a migration', { timeout: 300_000 }, async () => {
  const runs = [];
  for (let seed = 1; seed <= 20; seed++) runs.push(await play(seed, 25));
  expect(new Set(runs.flatMap(({ taken }) => [...taken]))).toEqual(new Set(Object.keys(STEPS)));
  expect(runs.reduce((sum, { checked }) => sum + checked, 0)).toBeGreaterThan(1_000);
});

it.each([
  ['two agents once started where a third does now', 243],
  ['an undo puts an older text back under another name', 291],
  ["an agent has been renamed into a removed one's place", 292],
  ['memories are merged back twice, and the repo moves', 303],
  ['an agent has its old name back, and a clone is split', 304],
])('keeps each memory with its owner when %s', { timeout: 120_000 }, async (_, seed) => {
  expect((await play(seed, 30)).checked).toBeGreaterThan(100);
});
