import { expect, it } from 'vitest';
import { BIN, run } from '../support/cli.ts';
import { CLIENT, ROOT } from '../support/programs.ts';

it('passes here the jobs that other systems are tried with', { timeout: 300_000 }, async () => {
  const args = ['--import', 'tsx', 'tools/platforms/main-jobs.ts', BIN, CLIENT];
  const { code, stdout } = await run(process.execPath, args, { cwd: ROOT, variables: process.env });
  expect(code, stdout).toBe(0);
  expect(stdout).not.toContain('skipped');
});
