import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { OTHER_CLIENTS } from '@memfleet/model/clients';
import { ROOT } from './bundle/paths.ts';

const { values } = parseArgs({
  options: {
    client: { type: 'string' },
    fleets: { type: 'string', default: '500' },
    trees: { type: 'string', default: '200' },
    'first-seed': { type: 'string', default: '1' },
    quick: { type: 'boolean' },
  },
});
const names = OTHER_CLIENTS.map(({ name }) => name);
const other = names.find((name) => name === values.client);
const version = other ? undefined : values.client;
if (version && !/^\d+\.\d+\.\d+$/.test(version))
  throw new Error(`Give --client a version of Claude Code, such as 2.1.206, or one of ${names.join(', ')}.`);
const runsOthers = other !== undefined || !(version || values.quick);
const cacheDir = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'memfleet-ci/clients');
const othersDir = process.env.MEMFLEET_TEST_OTHER_CLIENTS ?? cacheDir;
if (runsOthers)
  execFileSync(
    process.execPath,
    ['--import', 'tsx', 'tools/install-clients.ts', othersDir, ...(other ? [other] : [])],
    {
      cwd: ROOT,
      stdio: 'inherit',
    },
  );

const installDir = mkdtempSync(join(tmpdir(), 'memfleet-client-'));
try {
  if (version) {
    const spec = `@anthropic-ai/claude-code@${version}`;
    execFileSync(
      'npm',
      ['install', '--prefix', installDir, '--ignore-scripts', '--no-audit', '--no-fund', spec],
      { stdio: 'inherit' },
    );
  }
  const env = {
    ...process.env,
    ...(version && {
      MEMFLEET_TEST_CLIENT_DIR: installDir,
      MEMFLEET_TEST_CLIENT_VERSION: version,
    }),
    MEMFLEET_TEST_OTHER_CLIENTS: othersDir,
    MEMFLEET_TEST_TREES: values.quick ? '1' : values.trees,
    MEMFLEET_TEST_FLEETS: values.quick ? '1' : values.fleets,
    MEMFLEET_TEST_FIRST_SEED: values['first-seed'],
  };
  const vitest = join(ROOT, 'node_modules/vitest/vitest.mjs');
  const tests = other
    ? ['test/conformance/clients', '--testNamePattern', `^${other} `]
    : [
        `test/conformance${values.quick ? '/random' : ''}`,
        ...(runsOthers ? [] : ['--exclude', '**/clients/**']),
      ];
  process.exitCode =
    spawnSync(process.execPath, [vitest, 'run', '--mode=all', '--reporter=dot', ...tests], {
      cwd: ROOT,
      env,
      stdio: 'inherit',
    }).status ?? 1;
} finally {
  rmSync(installDir, { recursive: true, force: true });
}
