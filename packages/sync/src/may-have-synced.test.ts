import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { mayHaveSynced } from './may-have-synced.ts';
import { gitIn, syncedProject } from './testing.ts';

it('holds anywhere in a synced fleet and its worktrees, and not for another project of the same user', async () => {
  const one = syncedProject().machine('one');
  const worktree = one.path('../elsewhere');
  gitIn(one, one.repo, 'worktree', 'add', worktree);
  const dirs = [one.repo, one.path('agents/ann'), worktree, createSandbox().repo];
  const answers = () => dirs.map((dir) => mayHaveSynced(one.fleet(), dir));
  expect(answers()).toEqual([false, false, false, false]);
  await one.sync({});
  expect(answers()).toEqual([true, true, true, false]);
});
