import { createDemo } from '@memfleet/sandbox/demo';
import { expect, it } from 'vitest';
import { memfleet } from '../support/cli.ts';

const demo = createDemo({ memories: 5 });

it('lets a later setting overrule an earlier one, and says so', async () => {
  const { stdout, stderr } = await memfleet(demo, ['report', '--format', 'text', '--format', 'json']);
  expect(JSON.parse(stdout).agents).toHaveLength(4);
  expect(stderr).toBe('warning: --format json takes the place of --format text.\n');
});

it('says when a pair replaces one with the same left side', async () => {
  const { code, stderr } = await memfleet(demo, ['split', '--assign', '*=atlas', '--assign', '*=forge']);
  expect([code, stderr]).toEqual([0, 'warning: --assign *=forge takes the place of --assign *=atlas.\n']);
});

it('takes the same value twice in silence', async () => {
  const twice = ['--plan-out', 'a.json', '--dry-run', '--format', 'json'];
  expect(await memfleet(demo, ['split', ...twice, ...twice])).toMatchObject({ code: 0, stderr: '' });
});

it.each([
  ['split', '--plan'],
  ['split', '--plan-out'],
  ['lint', '--baseline'],
  ['lint', '--write-baseline'],
  ['lint', '--explain'],
  ['report', '--subagent'],
])('refuses two values for %s %s, where both may be meant', async (command, flag) => {
  expect(await memfleet(demo, [command, flag, 'a', flag, 'b'])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(`${flag} is given twice`),
  });
});
