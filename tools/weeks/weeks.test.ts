import { expect, it } from 'vitest';
import { play, STEPS } from './play.ts';

it.each(['by-hand', 'upkeep'] as const)(
  'keeps each memory with its owner through weeks of changes: %s',
  { timeout: 300_000 },
  async (kind) => {
    const runs = [];
    for (let seed = 1; seed <= 20; seed++) runs.push(await play(seed, kind === 'upkeep' ? 40 : 25, kind));
    expect(new Set(runs.flatMap(({ taken }) => [...taken]))).toEqual(new Set(Object.keys(STEPS[kind])));
    expect(runs.reduce((sum, { checked }) => sum + checked, 0)).toBeGreaterThan(1_000);
  },
);

it.each([
  ['a rename is undone with --merge-back', 45],
  ['a folded line is reworded before a split', 52],
  ['an undo brings a folded memory back under another name', 139],
  ['a pin that unfolded a memory is undone', 230],
])('keeps each memory with its owner when %s', { timeout: 120_000 }, async (_, seed) => {
  expect((await play(seed, 40, 'upkeep')).checked).toBeGreaterThan(50);
});

it.each<[string, number, number?]>([
  ['two agents once started where a third does now', 243],
  ['an undo puts an older text back under another name', 291],
  ["an agent has been renamed into a removed one's place", 292],
  ['memories are merged back twice, and the repo moves', 303],
  ['an agent has its old name back, and a clone is split', 304],
  ['an agent is removed after its copy has been split off', 342],
  ['an adopted memory could take the name of one that has just left', 1026, 22],
  ['a copy has the old name of a renamed agent, and a clone is split', 2015],
  ['a line is reworded beside one that is deleted', 2056],
  ["an undo puts a removed agent's memories back after a move", 2082],
  ['an adoption is undone after a rename', 3134],
  ["an undo leaves a copy on its original's store, and a clone is split", 4029],
  ['a store with unsorted copies is adopted after their writer has been replaced', 4090],
  ["an undo puts a renamed agent's memories back, and another takes its name", 4282],
])('keeps each memory with its owner when %s', { timeout: 120_000 }, async (_, seed, steps = 30) => {
  expect((await play(seed, steps)).checked).toBeGreaterThan(50);
});
