// Causes that show only in what happened earlier: past sessions, a move, a worktree.
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { readHistory } from '@memfleet/history';
import type { Finding } from '@memfleet/lint';
import { createSandbox, type Sandbox, type Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { definition, git, onStart } from '../conformance/case.ts';
import { actAsSubagent, trustAndStart } from '../plugin/with-plugin.ts';
import { BIN, json, run, succeed, variablesOf } from '../support/cli.ts';
import { act, received, write } from '../support/client.ts';
import { ROOT } from '../support/programs.ts';

const STORE = { '$MEMORY/MEMORY.md': '- Use tabs.\n' };
const findingsIn = async (sandbox: Sandbox): Promise<Finding[]> => (await json(sandbox, ['lint'])).findings;
const commit = (sandbox: Sandbox) => {
  git(sandbox, 'add', '.');
  git(sandbox, 'commit', '-m', sandbox.repo);
};

/** Runs the command that each finding names, after which lint must be clean. */
async function cure(sandbox: Sandbox, rules: string[]): Promise<void> {
  const findings = await findingsIn(sandbox);
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
  for (const { fix } of findings) {
    const line = `node "$0" ${/`memfleet ([^`]+)`/.exec(fix)?.[1]} --yes`;
    const { code, stderr } = await run('sh', ['-c', line, BIN], {
      cwd: sandbox.repo,
      variables: variablesOf(sandbox),
    });
    expect(code, stderr).toBe(0);
  }
  expect(await findingsIn(sandbox)).toEqual([]);
}

it.concurrent.each<[string, object]>([
  ['~/.claude.json', { env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' } }],
  ['~/.claude/settings.json', { autoMemoryEnabled: false }],
  ['~/.claude/settings.json', { env: { CLAUDE_CODE_SIMPLE: '1' } }],
  ['~/.claude/settings.json', { env: { CLAUDE_CODE_SAFE_MODE: '1' } }],
  ['.claude/settings.local.json', { env: { CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1' } }],
])('names %s where %j keeps memory from the client', async (file, content) => {
  const sandbox = createSandbox({ ...STORE, [file]: content });
  expect(await findingsIn(sandbox)).toMatchObject([
    { rule: 'memory-off', fix: expect.stringContaining(file) },
  ]);
  expect((await received(sandbox)).main).not.toContain('Use tabs.');
});

it.concurrent.each([[['*tabs*']], [['*tabs*', '*noon*']]])(
  'brings back what git clean took with a team store of %j',
  async (globs) => {
    const index = '- Use tabs.\n- Lunch is at noon.\n- Tests are slow.\n';
    const sandbox = createSandbox({ 'CLAUDE.md': 'Be kind.\n', '$MEMORY/MEMORY.md': index });
    commit(sandbox);
    for (const glob of globs) await succeed(sandbox, ['memory', 'share', glob, '--team', '--yes']);
    git(sandbox, 'add', '.claude/memfleet', '.claude/settings.json');
    git(sandbox, 'clean', '-fd');
    const findings = await findingsIn(sandbox);
    expect(findings).toMatchObject([{ rule: 'memory-vanished', size: globs.length }]);
    for (const id of findings[0]?.fix.match(/(?<=`memfleet undo )\d+/g) ?? [])
      await succeed(sandbox, ['undo', id, '--yes']);
    expect(await findingsIn(sandbox)).toEqual([]);
    expect(readFileSync(sandbox.path('$MEMORY/MEMORY.md'), 'utf8')).toBe(index);
  },
);

it.concurrent('reads past a damaged journal when a team store is gone', async () => {
  const index = '- Use tabs.\n- Lunch is at noon.\n- Tests are slow.\n';
  const sandbox = createSandbox({ 'CLAUDE.md': 'Be kind.\n', '$MEMORY/MEMORY.md': index });
  commit(sandbox);
  for (const glob of ['*tabs*', '*noon*'])
    await succeed(sandbox, ['memory', 'share', glob, '--team', '--yes']);
  git(sandbox, 'add', '.claude/memfleet', '.claude/settings.json');
  git(sandbox, 'clean', '-fd');
  writeFileSync(readHistory(sandbox.repo, sandbox.path('~/.local/state/memfleet'))[0]?.journal ?? '', '{');
  expect(await findingsIn(sandbox)).toMatchObject([{ rule: 'memory-vanished', size: 1 }]);
});

describe.concurrent('a repo with a new name', () => {
  const moved = (sandbox: Sandbox): Sandbox => {
    const repo = join(sandbox.dir, 'storefront');
    renameSync(sandbox.repo, repo);
    return { ...sandbox, repo, path: (name) => join(repo, name) };
  };

  it.each([
    ['commits', commit],
    ['instructions', () => {}],
  ])('is known by its %s, and gets its store back', async (sign, prepare) => {
    const shop = createSandbox({ ...STORE, 'CLAUDE.md': 'A shop that sells used bicycles.\n' });
    prepare(shop);
    await act(shop, {}, []);
    const storefront = moved(shop);
    expect((await findingsIn(storefront))[0]?.message).toContain(sign);
    await cure(storefront, ['memory-stranded']);
    expect((await received(storefront)).main).toContain('Use tabs.');
  });

  it('is not taken for a neighbour that was deleted', async () => {
    const shop = createSandbox({ ...STORE, 'CLAUDE.md': 'A shop that sells used bicycles.\n' });
    await act(shop, {}, []);
    shop.write({ 'CLAUDE.md': 'A blog about old maps.\n' });
    expect(await findingsIn(moved(shop))).toEqual([]);
  });
});

describe.concurrent('a worktree', () => {
  const withWorktree = (scope: string, tree: Tree = {}) => {
    const sandbox = createSandbox({
      '.gitignore': '.claude/worktrees\n',
      '.claude/agents/judge.md': definition('judge', 'Judges.', `memory: ${scope}`),
      ...tree,
    });
    commit(sandbox);
    git(sandbox, 'worktree', 'add', '.claude/worktrees/w');
    git(sandbox, 'worktree', 'add', '../beside');
    return sandbox;
  };
  const spawn = async (sandbox: Sandbox) => (await received(sandbox, {}, 'judge')).subagent;

  it.each([
    ['.claude/worktrees/w', 'lint --fix'],
    ['../beside/packages/api', 'lint --fix'],
    ['../beside', 'split --merge-subagent judge'],
  ])("gives up a subagent's store in %s to %s, until an undo", async (dir, command) => {
    const sandbox = withWorktree('local');
    const index = `${dir}/.claude/agent-memory-local/judge/MEMORY.md`;
    sandbox.write({ [index]: '- Check the changelog.\n' });
    expect(await findingsIn(sandbox)).toMatchObject([{ rule: 'memory-forked' }]);
    expect(await spawn(sandbox)).not.toContain('Check the changelog.');
    await succeed(sandbox, [...command.split(' '), '--yes']);
    expect(await findingsIn(sandbox)).toEqual([]);
    expect(await spawn(sandbox)).toContain('Check the changelog.');
    await succeed(sandbox, ['undo', '--yes']);
    expect(readFileSync(sandbox.path(index), 'utf8')).toBe('- Check the changelog.\n');
  });

  it('keeps a tracked store, of which only the uncommitted memories are copied', async () => {
    const index = '.claude/agent-memory/judge/MEMORY.md';
    const sandbox = withWorktree('project', { [index]: '- Stays.\n- Deleted on main.\n' });
    sandbox.write({ [index]: '- Stays.\n' });
    expect(await findingsIn(sandbox)).toEqual([]);
    const theirs = '- Stays.\n- Deleted on main.\n- Learned there.\n';
    sandbox.write({ [`../beside/${index}`]: theirs });
    await cure(sandbox, ['memory-forked']);
    const texts = [index, `../beside/${index}`].map((name) => readFileSync(sandbox.path(name), 'utf8'));
    expect(texts).toEqual(['- Stays.\n- Learned there.\n', theirs]);
  });

  it('keeps both versions of a tracked memory that was edited there, once', async () => {
    const store = '.claude/agent-memory/judge';
    const sandbox = withWorktree('project', {
      [`${store}/MEMORY.md`]: '- [Day](day.md)\n',
      [`${store}/day.md`]: 'Monday.\n',
    });
    sandbox.write({ [`../beside/${store}/day.md`]: 'Friday.\n' });
    await succeed(sandbox, ['lint', '--fix', '--yes']);
    expect((await findingsIn(sandbox)).map(({ rule }) => rule)).not.toContain('memory-forked');
    const texts = readdirSync(sandbox.path(store)).map((name) =>
      readFileSync(sandbox.path(`${store}/${name}`), 'utf8'),
    );
    expect(texts).toEqual(expect.arrayContaining(['Monday.\n', 'Friday.\n']));
  });

  it('has a report that says why its store is shared', async () => {
    const sandbox = withWorktree('local');
    const { notes } = await json(sandbox, ['report'], { cwd: sandbox.path('../beside') });
    expect(notes).toEqual([expect.stringContaining(`worktree of ${sandbox.repo}`)]);
  });
});

describe.concurrent('memories that vanish before any sync', () => {
  const names = Array.from({ length: 12 }, (_, index) => `fact-${index}.md`);
  const remembering = async () => {
    const sandbox = createSandbox({ 'CLAUDE.md': 'A shop.\n' });
    const save = (name: string, text: string) => write(sandbox.path(`$MEMORY/${name}`), text);
    await act(sandbox, {}, [
      ...names.map((name) => save(name, `About ${name}.\n`)),
      save('MEMORY.md', names.map((name) => `- [${name}](${name})\n`).join('')),
    ]);
    return sandbox;
  };

  it.each<[string, Tree]>([
    ['nothing', {}],
    ['a new memory', STORE],
  ])('are restored, with %s saved since', async (_, saved) => {
    const sandbox = await remembering();
    expect(await findingsIn(sandbox)).toEqual([]);
    rmSync(sandbox.path('$MEMORY'), { recursive: true });
    await act(sandbox, {}, []);
    sandbox.write(saved);
    await cure(sandbox, ['memory-vanished']);
    expect((await received(sandbox)).main).toContain('fact-11.md');
  });

  it('do not include those that were forgotten', async () => {
    const sandbox = await remembering();
    await succeed(sandbox, ['memory', 'forget', 'fact-*', '--yes']);
    expect(await findingsIn(sandbox)).toEqual([]);
  });
});

it('finds two personas in past sessions, and then their shared store', async () => {
  const sandbox = createSandbox(STORE);
  await act(sandbox, { args: ['--append-system-prompt', 'You are Ann.\nBe kind.'] }, []);
  await act(sandbox, {}, []);
  expect(await findingsIn(sandbox)).toEqual([]);
  await act(sandbox, { args: ['--system-prompt', 'You are Bob.'] }, []);
  const [hint] = await findingsIn(sandbox);
  expect(hint?.message).toContain('bob and ann');
  sandbox.write({ '.memfleetrc.json': hint?.fix.slice(hint.fix.indexOf('{')) ?? '' });
  await cure(sandbox, ['shared-memory']);
});

it('gives an entry with no file the age that it has at least', async () => {
  const sandbox = createSandbox(STORE);
  const then = new Date(Date.now() - 200 * 86_400_000);
  utimesSync(sandbox.path('$MEMORY/MEMORY.md'), then, then);
  expect(await succeed(sandbox, ['memory', 'list'])).toMatch(/6mo\+ +Use tabs/);
});

it('says why Explore has no instructions, after a real spawn', async () => {
  const sandbox = createSandbox({ 'CLAUDE.md': 'Never read secrets/.\n' });
  expect((await actAsSubagent(sandbox, {}, [], 'Explore')).text).not.toContain('Never read');
  expect(await findingsIn(sandbox)).toMatchObject([{ rule: 'subagent-uninstructed' }]);
  expect((await json(sandbox, ['report'])).notes).toEqual([
    expect.stringContaining('no instructions or memory to Explore'),
    expect.stringContaining('not fitted yet'),
  ]);
});

it('says that a version was not measured', async () => {
  const sandbox = createSandbox({ 'CLAUDE.md': 'A shop.', '.memfleetrc.json': { clientVersion: '2.1.126' } });
  const note = expect.stringContaining('2.1.126 was not measured, and is taken to behave like 2.1.119');
  expect((await json(sandbox, ['report'])).notes).toEqual([note]);
  expect((await json(sandbox, ['lint'])).unchecked).toContainEqual(note);
});

it('says that a teammate in its own process gets what is kept for the main thread', async () => {
  const env = { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' };
  const sandbox = createSandbox({
    '.claude/settings.json': { env, outputStyle: 'lead', ...onStart('echo From the hook.') },
    '.claude/output-styles/lead.md': 'From the style.',
  });
  const args = ['--agent-id', 'a@t', '--agent-name', 'a', '--team-name', 't'];
  expect((await received(sandbox, { args })).main).toMatch(/^(?=.*From the hook)(?=.*From the style)/s);
  // The client is stopped early, so the note on its transcript may or may not follow.
  expect((await json(sandbox, ['report'])).notes[0]).toContain('teammate');
});

describe.concurrent('after the install has moved', () => {
  async function setUpFromElsewhere(...commands: string[]) {
    const sandbox = createSandbox({ 'CLAUDE.md': 'A shop.\n', ...STORE });
    const install = join(sandbox.dir, 'install');
    for (const name of ['dist', 'plugin', 'package.json'])
      cpSync(join(ROOT, name), join(install, name), {
        recursive: true,
        filter: (path) => !path.endsWith('types'),
      });
    for (const command of commands)
      await run(process.execPath, [join(install, 'dist/memfleet.js'), ...command.split(' '), '--yes'], {
        cwd: sandbox.repo,
        variables: variablesOf(sandbox),
      });
    return { sandbox, install };
  }
  const isGuarded = async (sandbox: Sandbox) => {
    const file = sandbox.path('$MEMORY/key.md');
    await act(sandbox, {}, [write(file, `The key is ghp_${'a1B2c3D4e'.repeat(4)}.`)]);
    return !existsSync(file);
  };

  it('the plugin still guards, and an old copy is renewed', async () => {
    const { sandbox, install } = await setUpFromElsewhere('init --plugin');
    rmSync(install, { recursive: true });
    await trustAndStart(sandbox);
    expect(await isGuarded(sandbox)).toBe(true);
    sandbox.write({
      '~/.local/state/memfleet/plugin/.claude-plugin/plugin.json': { name: 'memfleet', version: '0.1.0' },
    });
    await cure(sandbox, ['plugin-dead']);
  });

  it('a plugin that ran from the install is reported, and guards again after the cure', async () => {
    const { sandbox, install } = await setUpFromElsewhere();
    sandbox.write({
      '.claude/settings.local.json': {
        extraKnownMarketplaces: {
          memfleet: { source: { source: 'directory', path: join(install, 'plugin') } },
        },
        enabledPlugins: { 'memfleet@memfleet': true },
      },
    });
    await trustAndStart(sandbox);
    expect(await findingsIn(sandbox)).toEqual([]);
    rmSync(install, { recursive: true });
    await cure(sandbox, ['plugin-dead']);
    await act(sandbox, {}, []);
    expect(await isGuarded(sandbox)).toBe(true);
  });

  it('the hooks of sync and recall are reported, each with its cure', async () => {
    const { sandbox, install } = await setUpFromElsewhere('sync --auto', 'memory recall --auto');
    rmSync(install, { recursive: true });
    await cure(sandbox, ['hook-dropped', 'hook-dropped']);
  });
});
