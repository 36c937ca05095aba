import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from '@memfleet/sandbox';
import { createSandbox } from '@memfleet/sandbox';
import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { git } from '../conformance/case.ts';
import { run, succeed, variablesOf } from '../support/cli.ts';
import { findProgram, ROOT } from '../support/programs.ts';
import { freshClone, freshRepo, install, scratchDir } from './fresh-clone.ts';

const ACTIONLINT = findProgram('actionlint');
const PRE_COMMIT = findProgram('pre-commit');

describe.skipIf(!ACTIONLINT)('actionlint', () => {
  const check = (sandbox: Sandbox) =>
    run(ACTIONLINT as string, [], { cwd: sandbox.repo, variables: variablesOf(sandbox) });

  it("accepts memfleet's own workflow", async () => {
    const file = '.github/workflows/platforms.yml';
    expect(await check(createSandbox({ [file]: readFileSync(join(ROOT, file)) }))).toMatchObject({ code: 0 });
  });

  it.each([[['--workflow']], [['--package', 'vendor/memfleet.tgz']]])(
    'accepts the workflow of init %j',
    async (args) => {
      const sandbox = createSandbox({ 'CLAUDE.md': 'x' });
      await succeed(sandbox, ['init', '--yes', ...args]);
      expect(await check(sandbox)).toMatchObject({ code: 0, stdout: '' });
    },
  );

  it('accepts a workflow that uses the action', async () => {
    const steps = [{ uses: './memfleet', with: { directory: '.', 'max-warnings': 0, baseline: 'b.json' } }];
    const sandbox = createSandbox({
      'memfleet/action.yml': readFileSync(join(ROOT, 'action.yml')),
      '.github/workflows/use.yml': { on: 'push', jobs: { lint: { 'runs-on': 'ubuntu-latest', steps } } },
    });
    expect(await check(sandbox)).toMatchObject({ code: 0, stdout: '' });
  });
});

it("runs the action's steps in a fresh clone", async () => {
  const action = load(readFileSync(join(ROOT, 'action.yml'), 'utf8')) as {
    runs: { steps: { run: string }[] };
  };
  const [build = [], check = []] = action.runs.steps.map((step) => ['-eo', 'pipefail', '-c', step.run]);
  const sandbox = createSandbox({ 'CLAUDE.md': '@gone.md' });
  const runner = {
    GITHUB_ACTION_PATH: freshClone(),
    GITHUB_STEP_SUMMARY: sandbox.path('../summary.md'),
    DIRECTORY: '.',
    MAX_WARNINGS: '0',
  };
  await install(sandbox.repo, 'bash', build, runner);
  const outcome = await run('bash', check, {
    cwd: sandbox.repo,
    variables: { ...variablesOf(sandbox), ...runner },
  });
  expect(outcome).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^::error file=CLAUDE\.md,line=1/),
  });
  expect(readFileSync(runner.GITHUB_STEP_SUMMARY, 'utf8')).toContain('| error | import-dead |');
}, 600_000);

it.skipIf(!PRE_COMMIT)(
  'runs as a pre-commit hook',
  async () => {
    const repo = freshRepo();
    const rev = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: repo, encoding: 'utf8' }).trim();
    const config = { repos: [{ repo, rev, hooks: [{ id: 'memfleet-lint', language_version: 'system' }] }] };
    const sandbox = createSandbox({ 'CLAUDE.md': '@style.md\n', '.pre-commit-config.yaml': config });
    const cache = { PRE_COMMIT_HOME: scratchDir() };
    git(sandbox, 'add', '.');
    await install(sandbox.repo, PRE_COMMIT as string, ['install-hooks'], cache);

    const check = () =>
      run(PRE_COMMIT as string, ['run'], {
        cwd: sandbox.repo,
        variables: { ...variablesOf(sandbox), ...cache },
      });
    expect(await check()).toMatchObject({ code: 1, stdout: expect.stringContaining('import-dead') });
    sandbox.write({ 'style.md': 'Use tabs.\n' });
    expect(await check()).toMatchObject({ code: 0, stdout: expect.stringContaining('Passed') });
  },
  600_000,
);
