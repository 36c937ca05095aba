import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from './bundle/paths.ts';

const { values } = parseArgs({
  options: {
    client: { type: 'string' },
    fleets: { type: 'string', default: '500' },
    'first-seed': { type: 'string', default: '1' },
    quick: { type: 'boolean' },
  },
});
if (values.client && !/^\d+\.\d+\.\d+$/.test(values.client))
  throw new Error('Give --client a version, such as 2.1.206.');

const installDir = mkdtempSync(join(tmpdir(), 'memfleet-client-'));
try {
  if (values.client) {
    const spec = `@anthropic-ai/claude-code@${values.client}`;
    execFileSync(
      'npm',
      ['install', '--prefix', installDir, '--ignore-scripts', '--no-audit', '--no-fund', spec],
      { stdio: 'inherit' },
    );
  }
  const env = {
    ...process.env,
    ...(values.client && {
      MEMFLEET_TEST_CLIENT_DIR: installDir,
      MEMFLEET_TEST_CLIENT_VERSION: values.client,
    }),
    MEMFLEET_TEST_FLEETS: values.quick ? '1' : values.fleets,
    MEMFLEET_TEST_FIRST_SEED: values['first-seed'],
  };
  const vitest = join(ROOT, 'node_modules/vitest/vitest.mjs');
  process.exitCode =
    spawnSync(
      process.execPath,
      [vitest, 'run', '--reporter=dot', `test/conformance${values.quick ? '/random' : ''}`],
      {
        cwd: ROOT,
        env,
        stdio: 'inherit',
      },
    ).status ?? 1;
} finally {
  rmSync(installDir, { recursive: true, force: true });
}
