import { snapshot } from '@memfleet/sandbox';
import { createDemo } from '@memfleet/sandbox/demo';
import { expect } from 'vitest';
import { run, variablesOf } from './cli.ts';

/** Takes the demo fleet through lint, migrate, a second migrate and undo with the given executable. */
export async function expectRoundTrip(bin: string): Promise<void> {
  const demo = createDemo();
  const memfleet = (...args: string[]) => run(bin, args, { cwd: demo.repo, variables: variablesOf(demo) });
  const original = snapshot(demo.dir);

  expect((await memfleet('lint')).code).toBe(1);
  expect(await memfleet('migrate', '--yes')).toMatchObject({ code: 0, stderr: '' });
  // The demo's sessions spawn Explore, which gets no instructions before or after.
  const { code, stdout } = await memfleet('lint', '--format', 'json');
  expect([code, JSON.parse(stdout).findings]).toMatchObject([
    0,
    [{ rule: 'subagent-uninstructed', severity: 'info' }],
  ]);

  const migrated = snapshot(demo.dir);
  expect(migrated).not.toEqual(original);
  expect((await memfleet('migrate', '--yes')).stdout).toMatch(/^Nothing to change\./);
  expect(snapshot(demo.dir)).toEqual(migrated);

  expect((await memfleet('undo', '--yes')).code).toBe(0);
  expect(snapshot(demo.dir)).toEqual(original);
}
