import { readFileSync } from 'node:fs';
import { createSandbox, snapshot, type Tree } from '@memfleet/sandbox';
import { createDemo } from '@memfleet/sandbox/demo';
import { describe, expect, it } from 'vitest';
import { json, memfleet, succeed } from '../support/cli.ts';

const smallDemo = () => createDemo({ memories: 20 });

it.each([[[]], [['--dry-run']], [['--dry-run', '--yes']]])(
  'only shows the plan with no terminal and %j',
  async (flags) => {
    const demo = smallDemo();
    const original = snapshot(demo.dir);
    expect(await succeed(demo, ['migrate', ...flags])).toMatch(/^Plan\n[\s\S]*Nothing was changed/);
    expect(snapshot(demo.dir)).toEqual(original);
  },
);

it('ends with a table for each agent, how to undo, and the need for a new session', async () => {
  const ending = (await succeed(createDemo(), ['migrate', '--yes'])).split('Done.')[1];
  expect(ending).toMatch(/atlas +32,106 → +15,\d{3} +32,106 → +[56],\d{3} +200 of 270 mixed → 86/);
  expect(ending).toContain('new session or /compact');
  expect(ending).toMatch(/To undo: memfleet undo\n$/);
});

it('shows the diff on request, with a moved file on one line', async () => {
  const output = await succeed(smallDemo(), ['migrate', '--diff']);
  expect(output).toContain('\n-@SOUL.md\n+`SOUL.md` (persona: read it when');
  expect(output).toMatch(
    /\nmoved ~\/.claude\/projects\/\S+ → ~\/.claude\/memfleet\/studio-\w+\/atlas-\w+\/\S+\.md\n/,
  );
});

it('gets the same files from the three steps as from migrate, and undoes them in turn', async () => {
  const demo = smallDemo();
  const original = snapshot(demo.dir);
  await succeed(demo, ['migrate', '--yes']);
  const migrated = snapshot(demo.dir);
  await succeed(demo, ['undo', '--yes']);

  for (const step of ['split', 'pointers', 'distill']) await succeed(demo, [step, '--yes']);
  expect(snapshot(demo.dir)).toEqual(migrated);
  for (const step of ['distill', 'pointers', 'split'])
    expect(await succeed(demo, ['undo', '--yes'])).toContain(`Undo the ${step} of`);
  expect(snapshot(demo.dir)).toEqual(original);
  expect(await succeed(demo, ['undo', '--yes'])).toContain('Nothing to undo.');
});

it('works from anywhere in the fleet, and narrows to one agent', async () => {
  const demo = smallDemo();
  const plan = await json(demo, ['migrate', '--agent', 'forge', '--yes'], { cwd: demo.path('docs') });
  const paths: string[] = plan.changes.map(({ path }: { path: string }) => path);
  expect(plan).toMatchObject({ applied: true, root: demo.repo, agents: [{ name: 'forge' }] });
  expect(paths).toContain(demo.path('agents/forge/CLAUDE.md'));
  expect(paths.filter((path) => /\/(atlas|quill)\//.test(path))).toEqual([]);
});

it('prints findings as one JSON document', async () => {
  const { findings } = await json(createDemo(), ['lint']);
  expect(findings.map(({ rule }: { rule: string }) => rule)).toEqual([
    'shared-memory',
    'memory-cap',
    ...Array(3).fill('inherited-budget'),
    'subagent-uninstructed',
  ]);
  expect(findings[1]).toMatchObject({
    severity: 'error',
    agents: ['studio', 'atlas', 'forge', 'quill'],
    line: 201,
  });
});

describe('--demo', () => {
  it.each(['migrate', 'split', 'pointers', 'distill', 'port', 'undo'])(
    'gives %s something to do, away from the real home',
    async (command) => {
      const outside = createSandbox();
      const original = snapshot(outside.dir);
      const variables = {
        CLAUDE_CONFIG_DIR: outside.path('~/config'),
        XDG_STATE_HOME: outside.path('~/state'),
      };
      expect(await json(outside, [command, '--demo', '--yes'], { variables })).toMatchObject({
        command,
        applied: true,
      });
      expect(snapshot(outside.dir)).toEqual(original);
    },
  );

  it('can be reopened with the command that it prints', async () => {
    const outside = createSandbox();
    const [, dir = ''] =
      /To undo: memfleet undo --demo (.+)/.exec(await succeed(outside, ['--demo', '--yes'])) ?? [];
    expect((await memfleet(outside, ['lint', '--demo', dir])).code).toBe(0);
    await succeed(outside, ['undo', '--demo', dir, '--yes']);
    expect(readFileSync(`${dir}/agents/atlas/CLAUDE.md`, 'utf8')).toContain('@SOUL.md');
  });

  it('never takes a real fleet for a demo', async () => {
    expect(
      await memfleet(createSandbox({ 'CLAUDE.md': 'x' }), ['migrate', '--demo', '.', '--yes']),
    ).toMatchObject({ code: 2 });
  });
});

describe('a changing command exits 2 with the cause, and writes nothing', () => {
  const agent = { 'agents/a/CLAUDE.md': '@SOUL.md\n', 'agents/a/SOUL.md': 'You are A.\n' };
  const cases: [string, Tree, RegExp][] = [
    ['no fleet', { 'README.md': 'Hello.\n' }, /no fleet here/],
    [
      'a trailing comma',
      { ...agent, 'agents/a/.claude/settings.json': '{\n  "model": "x",\n}\n' },
      /settings\.json:2: invalid settings: a trailing comma/,
    ],
    [
      'a comment',
      { ...agent, '~/.claude/settings.json': '// mine\n{}\n' },
      /settings\.json:1: invalid settings: a comment/,
    ],
    [
      'a wrong type',
      { ...agent, 'agents/a/.claude/settings.json': { permissions: { allow: 'Read' } } },
      /"permissions\.allow": expected array/,
    ],
    [
      'hooks that are no object',
      { ...agent, 'agents/a/.claude/settings.json': { hooks: [] } },
      /"hooks" must be an object/,
    ],
    [
      'hooks that are switched off',
      { ...agent, '~/.claude/settings.json': { disableAllHooks: true } },
      /disableAllHooks is true/,
    ],
    [
      'a UTF-16 index',
      { ...agent, '$MEMORY/MEMORY.md': Buffer.from('\uFEFF- a\n', 'utf16le') },
      /MEMORY\.md: saved as UTF-16/,
    ],
    [
      'a Latin-1 CLAUDE.md',
      { ...agent, 'agents/a/CLAUDE.md': Buffer.from('café\n@SOUL.md\n', 'latin1') },
      /CLAUDE\.md: not valid UTF-8/,
    ],
    [
      'a directory where settings belong',
      { ...agent, 'agents/a/.claude/settings.json/x': '' },
      /settings\.json: must be a regular file/,
    ],
    [
      'an unknown config key',
      { ...agent, '.memfleetrc.yaml': 'agent: []\n' },
      /invalid config: Unrecognized key: "agent"/,
    ],
    [
      'a directory that may be a config dir',
      { ...agent, 'agents/a/settings.json': {} },
      /cannot tell how a is started/,
    ],
  ];

  it.each(cases)('for %s', async (_, tree, cause) => {
    const sandbox = createSandbox(tree);
    const original = snapshot(sandbox.dir);
    const { code, stderr } = await memfleet(sandbox, ['migrate', '--yes']);
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(/\n\s+at /);
    expect(code).toBe(2);
    expect(snapshot(sandbox.dir)).toEqual(original);
  });

  it.each([
    ['--agent', 'nobody'],
    ['--budget', 'lots'],
    ['--only', 'nothing.md'],
    ['--nonsense'],
    ['/no/such/dir'],
  ])('for %s', async (...args) => {
    expect(await memfleet(createSandbox(agent), ['migrate', '--yes', ...args])).toMatchObject({
      code: 2,
      stdout: '',
    });
  });
});

it('shows control characters from a file in place of sending them to the terminal', async () => {
  const sandbox = createSandbox({
    'CLAUDE.md': '\u001b[2J\u009b\u202E\n@SOUL.md\n',
    'SOUL.md': 'You are A.\n',
  });
  const output =
    (await succeed(sandbox, ['pointers', '--diff'])) +
    (await succeed(sandbox, ['pointers', '--diff', '--format', 'json']));
  expect(output).toContain('\\u001b[2J\\u009b\\u202e');
  expect([...output].filter((char) => '\u001b\u009b\u202E'.includes(char))).toEqual([]);
});

it('runs no code that the repo offers as config', async () => {
  const trap = "require('fs').writeFileSync('ran', '')";
  const sandbox = createSandbox({
    'CLAUDE.md': 'x',
    '.config/config.js': trap,
    '.memfleetrc.js': trap,
    'memfleet.config.cjs': trap,
    '.memfleetrc.json': {},
  });
  const original = snapshot(sandbox.dir);
  await succeed(sandbox, ['lint']);
  expect(snapshot(sandbox.dir)).toEqual(original);
});
