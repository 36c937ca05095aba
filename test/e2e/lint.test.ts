import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createSandbox, snapshot } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { git, onStart } from '../conformance/case.ts';
import { json, memfleet, succeed } from '../support/cli.ts';

const ODD_DIR = 'agents/a, b:%[x]';
const faulty = () =>
  createSandbox({ [`${ODD_DIR}/CLAUDE.md`]: '# A\n@gone.md\n', '$MEMORY/MEMORY.md': '- [A](a.md)\n' });
const OVER_BUDGET = { 'CLAUDE.md': 'You are thorough.\n'.repeat(600) };

describe('reporters', () => {
  it('writes SARIF that its schema accepts', async () => {
    const require = createRequire(import.meta.url);
    const ajv = new (require('ajv-draft-04'))({ strict: false, unicodeRegExp: false });
    require('ajv-formats')(ajv);
    const validate = ajv.compile(require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'));
    const { code, stdout } = await memfleet(faulty(), ['lint', '--format', 'sarif']);
    const sarif = JSON.parse(stdout);
    validate(sarif);
    expect({ code, errors: validate.errors }).toEqual({ code: 1, errors: null });
    expect(validate({ ...sarif, runs: [{}] })).toBe(false);
    expect(sarif.runs[0].results[1]).toMatchObject({
      ruleId: 'import-dead',
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: 'agents/a%2C%20b%3A%25%5Bx%5D/CLAUDE.md' },
            region: { startLine: 2 },
          },
        },
      ],
    });
  });

  it('escapes GitHub annotations', async () => {
    const { stdout } = await memfleet(faulty(), ['lint', '--format', 'github']);
    expect(stdout).toMatch(
      /^::error file=agents\/a%2C b%3A%25\[x\]\/CLAUDE\.md,line=2,title=import-dead .*::@gone\.md loads nothing.*%0AFix: /m,
    );
  });

  it('writes Markdown in which no name is markup', async () => {
    const { stdout } = await memfleet(faulty(), ['lint', '--format', 'markdown']);
    expect(stdout).toContain('| error | import-dead | agents/a, b:%&#91;x&#93;/CLAUDE.md:2 |');
  });
});

it('fails on warnings only past --max-warnings', async () => {
  const sandbox = createSandbox(OVER_BUDGET);
  const codeWith = async (...args: string[]) => (await memfleet(sandbox, ['lint', ...args])).code;
  expect([
    await codeWith(),
    await codeWith('--max-warnings', '1'),
    await codeWith('--max-warnings', '0'),
  ]).toEqual([0, 0, 1]);
});

it('explains a rule, anywhere', async () => {
  const nowhere = createSandbox({}, { git: false });
  expect(await succeed(nowhere, ['lint', '--explain', 'hook-cap'])).toMatch(
    /^## hook-cap\n[\s\S]*Bad:[\s\S]*Good:/,
  );
  expect(await memfleet(nowhere, ['lint', '--explain', 'x'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('shared-memory'),
  });
});

it('adopts a baseline, and then fails only on what is new', async () => {
  const sandbox = faulty();
  await succeed(sandbox, ['lint', '--write-baseline']);
  expect(await succeed(sandbox, ['lint', '--baseline'])).toContain(
    'No new findings in 2 agents. The baseline covers 3.',
  );
  sandbox.write({ 'CLAUDE.md': '@new.md' });
  expect(await json(sandbox, ['lint', '--baseline', '.memfleet-baseline.json'])).toMatchObject({
    findings: [{ file: 'CLAUDE.md' }],
    baselined: 3,
  });
  expect((await memfleet(sandbox, ['lint', '--write-baseline', 'CLAUDE.md'])).stderr).toContain(
    'is not a baseline',
  );
});

it('previews a fix, applies it on --yes, and undoes it', async () => {
  const sandbox = createSandbox({ '.claude/settings.json': '{ "model": "a", }' });
  const original = snapshot(sandbox.dir);
  expect(await memfleet(sandbox, ['lint', '--fix', '--diff'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('+{ "model": "a" }'),
  });
  expect(snapshot(sandbox.dir)).toEqual(original);
  expect(await json(sandbox, ['lint', '--fix', '--yes'])).toMatchObject({
    findings: [],
    fix: { applied: true },
  });
  await succeed(sandbox, ['undo', '--yes']);
  expect(snapshot(sandbox.dir)).toEqual(original);
});

it('works with no home, no git and no history, and says what it left out', async () => {
  const sandbox = createSandbox({ 'CLAUDE.md': '@gone.md' });
  const result = await json(sandbox, ['lint'], { variables: { HOME: sandbox.path('../none'), PATH: '' } });
  expect(result).toMatchObject({
    findings: [{ rule: 'import-dead' }],
    unchecked: [expect.stringMatching(/^Memory/), expect.stringMatching(/^The git/)],
  });
});

it('runs no hook, no config and no program that git is told of', async () => {
  const sandbox = createSandbox({ 'CLAUDE.md': 'x', '.gitattributes': '* filter=mine\n' }, { git: false });
  const mark = sandbox.path('../ran');
  for (const args of ['init', 'add .', 'commit -m x']) git(sandbox, ...args.split(' '));
  for (const key of ['core.fsmonitor', 'core.pager', 'filter.mine.clean', 'filter.mine.process'])
    git(sandbox, 'config', key, `touch ${mark}`);
  const script = `require('node:fs').writeFileSync(${JSON.stringify(mark)}, '');`;
  sandbox.write({
    'CLAUDE.md': 'y',
    '.claude/settings.json': onStart(`touch ${mark}`),
    ...Object.fromEntries(
      ['.memfleetrc.js', '.memfleetrc.cjs', 'memfleet.config.js', '.config/config.js'].map((name) => [
        name,
        script,
      ]),
    ),
  });
  expect((await json(sandbox, ['lint'])).unchecked.join()).not.toContain('git');
  expect(existsSync(mark)).toBe(false);
});

it('writes a config that changes no finding, and replaces no file', async () => {
  const sandbox = createSandbox(OVER_BUDGET);
  const before = await json(sandbox, ['lint']);
  expect((await json(sandbox, ['init', '--yes'])).changes).toEqual([
    { action: 'create', path: sandbox.path('.memfleetrc.json') },
  ]);
  expect(await json(sandbox, ['lint'])).toEqual(before);
  sandbox.write({ '.github/workflows/memfleet.yml': 'mine' });
  expect((await json(sandbox, ['init', '--workflow', '--yes'])).changes).toEqual([]);
});
