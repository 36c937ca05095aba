import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { numbered, TWO_AGENTS } from '@memfleet/memory/testing';
import { createSandbox } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { json, succeed, variablesOf } from '../support/cli.ts';
import { act, edit, read, received, write } from '../support/client.ts';
import { ROOT } from '../support/programs.ts';
import { actAsSubagent, withPlugin } from './with-plugin.ts';

const TOKEN = `ghp_${'a1B2c3D4e'.repeat(4)}`;
const PROJECT = {
  'CLAUDE.md': '# Project\n',
  '$MEMORY/MEMORY.md': '- [Deploys](deploys.md)\n',
  '$MEMORY/deploys.md': 'On Mondays.\n',
};
const MAY_EDIT = { args: ['--permission-mode', 'acceptEdits'] };
const notesIn = (outcome: object) =>
  JSON.stringify(outcome).match(/memfleet: .*?(?=<|"|\\nPreToolUse)/g) ?? [];

describe.concurrent.each([
  ['the main thread', act],
  ['a subagent', actAsSubagent],
])('in %s', (_, make) => {
  it('refuses a credential, and says nothing of an ordinary save', async () => {
    const sandbox = await withPlugin(createSandbox(PROJECT));
    const [fresh, old] = ['$MEMORY/key.md', '$MEMORY/deploys.md'].map(sandbox.path) as [string, string];
    const outcome = await make(sandbox, {}, [
      write(fresh, `The key is ${TOKEN}.`),
      read(old),
      edit(old, 'Mondays', `Mondays, with ${TOKEN}`),
      edit(old, 'Mondays', 'Tuesdays'),
    ]);
    expect(outcome.results.map(({ isError }) => isError)).toEqual([true, false, true, false]);
    expect(notesIn(outcome)).toEqual(Array(2).fill(expect.stringContaining('GITHUB_TOKEN')));
    expect(existsSync(fresh)).toBe(false);
    expect(readFileSync(old, 'utf8')).toContain('On Tuesdays.');
  });

  it('names the standing entries just when the client says to drop some', async () => {
    const index = `- NEVER force-push main.\n${numbered(157, (number) => `- PR ${number} merged.`)}`;
    const sandbox = await withPlugin(createSandbox({ ...PROJECT, '$MEMORY/MEMORY.md': index }));
    const file = sandbox.path('$MEMORY/MEMORY.md');
    const add = (line: string) =>
      make(sandbox, {}, [read(file), edit(file, '- PR 1 m', `${line}\n- PR 1 m`)]);
    expect(JSON.stringify(await add('- Line 159.'))).not.toMatch(/140 lines|memfleet: /);
    const outcome = await add('- Line 160.');
    expect(JSON.stringify(outcome)).toContain('140 lines');
    expect(notesIn(outcome)).toEqual([
      expect.stringMatching(
        /`memfleet memory tidy`.*keep 1 standing entry:\\n- NEVER force-push main\.(?!\\n- )/,
      ),
    ]);
  });

  it('notes a file that no index reaches, and instructions that pass their budget', async () => {
    const sandbox = await withPlugin(createSandbox(PROJECT));
    const instructions = sandbox.path('CLAUDE.md');
    const outcome = await make(sandbox, MAY_EDIT, [
      write(sandbox.path('$MEMORY/lunch.md'), 'At noon.\n'),
      read(instructions),
      edit(instructions, '# Project', '# Project\n\nShort.'),
      edit(instructions, 'Short.', 'Long. '.repeat(2_000)),
    ]);
    expect(outcome.results.filter(({ isError }) => isError)).toEqual([]);
    expect(notesIn(outcome)).toEqual([
      expect.stringContaining('leads to lunch.md'),
      expect.stringMatching(/inherits 12,01\d chars of instructions, over the budget of 10,000/),
    ]);
  });

  it('renews the briefs after an edit of an imported file, and after no other', async () => {
    const sandbox = createSandbox({ 'CLAUDE.md': '@docs/style.md\n', 'docs/style.md': 'Use tabs.\n' });
    await succeed(sandbox, ['slim', '--budget', '10', '--yes']);
    await withPlugin(sandbox);
    const file = sandbox.path('docs/style.md');
    const outcome = await make(sandbox, MAY_EDIT, [
      write(sandbox.path('docs/other.md'), 'Nobody imports this.\n'),
      read(file),
      edit(file, 'tabs', 'spaces'),
    ]);
    expect(notesIn(outcome)).toEqual([expect.stringContaining('general-purpose.md')]);
    expect(readFileSync(sandbox.path('.claude/agents/general-purpose.md'), 'utf8')).toContain('Use spaces.');
    expect(await json(sandbox, ['slim'])).toMatchObject({ changes: [] });
  });

  it('says when a new rule lands in a section that subagents do not get', async () => {
    const sandbox = createSandbox({ 'CLAUDE.md': '## Style\n\nTabs.\n\n## Notes\n\nTea is at four.\n' });
    await succeed(sandbox, ['slim', '--to', 'Notes=main', '--yes']);
    await withPlugin(sandbox);
    const file = sandbox.path('CLAUDE.md');
    const outcome = await make(sandbox, MAY_EDIT, [
      read(file),
      edit(file, 'Tea is at four.', 'Never log card numbers.'),
    ]);
    expect(notesIn(outcome)).toEqual([
      expect.stringContaining('hard rule from some subagents: CLAUDE.md#Notes'),
    ]);
  });

  it.each(['AGENTS.md', 'docs/style (web).md'])(
    'notes the budget when the imported %s grows',
    async (name) => {
      const tree = { 'CLAUDE.md': `@${name.replace(' ', '\\ ')}\n`, [name]: 'Short.\n' };
      const sandbox = await withPlugin(createSandbox(tree));
      const file = sandbox.path(name);
      const outcome = await make(sandbox, MAY_EDIT, [
        read(file),
        edit(file, 'Short.', 'Long. '.repeat(2_000)),
      ]);
      expect(notesIn(outcome)).toEqual([expect.stringContaining('over the budget of 10,000')]);
    },
  );

  it('records a memory in the history before it is rewritten', async () => {
    const sandbox = await withPlugin(createSandbox(PROJECT));
    await succeed(sandbox, ['sync', '--yes']);
    const file = sandbox.path('$MEMORY/deploys.md');
    writeFileSync(file, 'No sync has seen this.\n');
    await make(sandbox, { args: ['--no-session-persistence'] }, [read(file), write(file, 'Oops.\n')]);
    expect(readFileSync(file, 'utf8')).toContain('Oops.');
    await succeed(sandbox, ['memory', 'restore', 'deploys.md', '--at', '2100-01-01', '--yes']);
    expect(readFileSync(file, 'utf8')).toBe('No sync has seen this.\n');
  });
});

it('watches each kind of store once, and starts no process for other files', async () => {
  const sandbox = createSandbox({
    ...TWO_AGENTS,
    'agents/cy/CLAUDE.md': 'You are cy.\n',
    'agents/cy/.claude/settings.json': { autoMemoryDirectory: '~/odd (place)/cy' },
    '../count.cjs':
      "if (/guard/.test(process.argv[1])) require('fs').appendFileSync(process.env.STARTS, '.');",
    '../starts': '',
  });
  const start = {
    dir: 'agents/cy',
    variables: {
      NODE_OPTIONS: `--require ${sandbox.path('../count.cjs')}`,
      STARTS: sandbox.path('../starts'),
    },
  };
  await withPlugin(sandbox, start);
  const startsFor = async (paths: string[]) => {
    writeFileSync(start.variables.STARTS, '');
    const outcome = await act(
      sandbox,
      start,
      paths.map((path) => write(sandbox.path(path), TOKEN)),
    );
    return [readFileSync(start.variables.STARTS).length, notesIn(outcome).length];
  };
  const memories = [
    '~/odd (place)/cy/a.md',
    '$MEMORY/deep/a.md',
    '~/.claude/memfleet/repo-0123abcd/ann/a.md',
    '~/.claude/memfleet/repo-0123abcdef0123/ann/a.md',
    '~/.claude/agent-memory/scout/a.md',
    'agents/cy/.claude/agent-memory-local/scout/a.md',
    '.claude/memory/a.md',
  ];
  expect(await startsFor(memories)).toEqual([memories.length, memories.length]);
  expect(await startsFor(['agents/cy/a.ts', 'agents/cy/README.md', 'agents/cy/memory/a.md'])).toEqual([0, 0]);
});

it.each(['', '{', 'null', '{"tool_input":{"file_path":"/","content":"x"}}'])(
  'lets a write through on the input %j',
  (input) => {
    const sandbox = createSandbox();
    for (const kind of ['memory', 'instructions'])
      expect(
        execFileSync(process.execPath, [join(ROOT, 'dist/guard.cjs'), kind], {
          input,
          env: variablesOf(sandbox),
          cwd: sandbox.repo,
          encoding: 'utf8',
        }),
      ).not.toContain('deny');
  },
);

it('adds under 300 chars to a session, lints clean, needs no second init, and is undone', async () => {
  const sandbox = createSandbox({ ...PROJECT, '.gitignore': '*.local.json\n.memfleetrc.json\n' });
  const before = await received(sandbox);
  const after = await received(await withPlugin(sandbox));
  for (const thread of ['main', 'subagent'] as const)
    expect(after[thread].length - before[thread].length).toBeLessThan(300);
  expect((await json(sandbox, ['lint'])).findings).toEqual([]);
  expect((await json(sandbox, ['init', '--plugin'])).changes).toEqual([]);
  await succeed(sandbox, ['undo', '--yes']);
  expect(notesIn(await act(sandbox, {}, [write(sandbox.path('$MEMORY/key.md'), TOKEN)]))).toEqual([]);
});
