// Runs the main jobs with the built command, on whatever system and disk this is, and checks what each leaves.
// Arguments: the path of memfleet.js, and perhaps that of a Claude Code from npm.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { createSandbox, type Sandbox, snapshot } from '@memfleet/sandbox';
import { createDemo, createProjectDemo } from '@memfleet/sandbox/demo';
import { bin, client, git, hasShell, memfleet, run, sentFrom } from './programs.ts';

const TOKEN = `ghp_${'a1B2c3D4e'.repeat(4)}`;
const textOf = (sandbox: Sandbox, file: string) => readFileSync(sandbox.path(file), 'utf8');

/** The change must clear lint, leave nothing for a second run, and be undone to the byte. */
function roundTrip(sandbox: Sandbox, ...command: string[]): void {
  const before = snapshot(sandbox.dir);
  memfleet(sandbox, ...command, '--yes');
  assert.notDeepEqual(snapshot(sandbox.dir), before);
  assert.match(memfleet(sandbox, 'lint'), /^(?:No findings|0 errors, 0 warnings)/m);
  assert.match(memfleet(sandbox, ...command, '--yes'), /^Nothing to change/);
  memfleet(sandbox, 'undo', '--yes');
  assert.deepEqual(snapshot(sandbox.dir), before);
}

const indexOf = (count: number) =>
  Array.from({ length: count }, (_, at) => `- PR ${at} merged.\r\n`).join('');
const project = (files: Record<string, string>, repoName = 'My café') =>
  createSandbox({ 'CLAUDE.md': '# Project\r\n', ...files }, { repoName });

const withClient = (job: () => Promise<void>) => (client ? job : 'client');

/** In place of a job that cannot run here, there is what it lacks. */
const JOBS: Record<string, (() => unknown) | string> = {
  lint: () => assert.match(run(createDemo(), [process.execPath, bin, 'lint'], { code: 1 }), /shared-memory/),
  migrate: () => roundTrip(createDemo(), 'migrate'),
  slim() {
    const sandbox = createProjectDemo();
    // In a repo, slim copies nothing unless git can say that it is not private.
    if (!git) rmSync(sandbox.path('.git'), { recursive: true });
    roundTrip(sandbox, 'slim');
  },
  'memory tidy': () =>
    roundTrip(project({ '$MEMORY/MEMORY.md': `- Never push to main.\r\n${indexOf(250)}` }), 'memory', 'tidy'),

  'memory move, onto a name that differs only in case'() {
    const sandbox = project({
      'agents/ann/CLAUDE.md': 'You are ann.\n',
      'agents/ann/.claude/settings.json': '{ "autoMemoryDirectory": "~/ann" }',
      '~/ann/MEMORY.md': '- [Lunch](Notes.md)\n',
      '~/ann/Notes.md': 'Of ann.\n',
      '$MEMORY/MEMORY.md': '- [Deploys](notes.md)\n',
      '$MEMORY/notes.md': 'Of the root.\n',
    });
    memfleet(sandbox, 'memory', 'move', 'Deploys', '--to', 'ann', '--yes');
    const linked = [...textOf(sandbox, '~/ann/MEMORY.md').matchAll(/\((.*)\)/g)];
    assert.deepEqual(linked.map(([, file]) => textOf(sandbox, `~/ann/${file}`)).sort(), [
      'Of ann.\n',
      'Of the root.\n',
    ]);
  },

  'the guard'() {
    const sandbox = project({ '$MEMORY/MEMORY.md': indexOf(1) });
    const save = (name: string, content: string) =>
      run(sandbox, [process.execPath, join(dirname(bin), 'guard.cjs'), 'memory'], {
        input: JSON.stringify({ tool_input: { file_path: sandbox.path(`$MEMORY/${name}`), content } }),
      });
    assert.match(save('key.md', TOKEN), /"deny"/);
    assert.match(save('MEMORY.md', `- Never push to main.\n${indexOf(170)}`), /Never push to main/);
  },

  sync: !git
    ? 'git'
    : () => {
        const one = project({
          '$MEMORY/MEMORY.md': '- [Lunch](Notes.md)\r\n',
          '$MEMORY/Notes.md': 'Of one.\r\n',
        });
        const two = project(
          { '$MEMORY/MEMORY.md': '- [Deploys](notes.md)\r\n', '$MEMORY/notes.md': 'Of two.\r\n' },
          'other',
        );
        const remote = join(one.dir, 'remote.git');
        run(one, [git as string, 'init', '--bare', remote]);
        const sync = (machine: Sandbox) =>
          memfleet(machine, 'sync', '--remote', remote, '--fleet', 'test', '--yes');
        for (const machine of [one, two, one]) sync(machine);
        for (const machine of [one, two]) {
          const linked = [...textOf(machine, '$MEMORY/MEMORY.md').matchAll(/\]\((.*?)\)/g)];
          const texts = new Set(linked.map(([, file]) => textOf(machine, `$MEMORY/${file}`)));
          assert.deepEqual([...texts].sort(), ['Of one.\r\n', 'Of two.\r\n']);
          assert.match(sync(machine), /^Nothing to change/);
        }
      },

  'in the client, an agent gets only its own memories': withClient(async () => {
    const demo = createDemo({ memories: 30 });
    memfleet(demo, 'migrate', '--yes');
    const sent = await sentFrom(demo, 'agents/forge');
    const heard = demo.agents.filter(({ memories }) => memories.some((line) => sent.includes(line.trim())));
    assert.deepEqual(
      heard.map(({ name }) => name),
      ['Forge'],
    );
  }),

  'in the client, the generated hook delivers a persona': !hasShell
    ? 'shell'
    : withClient(async () => {
        const sandbox = project({
          'agents/a/CLAUDE.md': '@SOUL.md\r\n',
          'agents/a/SOUL.md': 'You are Zoë. 绝不 guess.\r\n',
        });
        memfleet(sandbox, 'migrate', '--yes');
        assert.doesNotMatch(textOf(sandbox, 'agents/a/CLAUDE.md'), /@SOUL/);
        assert.ok(
          (await sentFrom(sandbox, 'agents/a')).includes('You are Zoë. 绝不 guess.'),
          'It did not arrive.',
        );
      }),

  "in the client, the plugin's guard refuses a credential": withClient(async () => {
    const sandbox = project({
      'agents/a/CLAUDE.md': 'A.\n',
      'agents/a/.claude/settings.json': '{ "autoMemoryDirectory": "~/own" }',
    });
    memfleet(sandbox, 'init', '--plugin', '--yes');
    sandbox.write({
      '~/.claude.json': {
        projects: { [sandbox.repo.replaceAll(sep, '/')]: { hasTrustDialogAccepted: true } },
      },
    });
    await sentFrom(sandbox, '.');
    for (const [dir, file] of [
      ['.', '$MEMORY/key.md'],
      ['agents/a', '~/own/key.md'],
    ] as const) {
      const sent = await sentFrom(sandbox, dir, {
        name: 'Write',
        input: { file_path: sandbox.path(file), content: TOKEN },
      });
      assert.ok(sent.includes('nothing was saved'), `${file} was not refused.`);
    }
  }),
};

const { dir } = createSandbox();
console.log(
  `${process.platform}, Node ${process.versions.node}, a disk that ${existsSync(join(dir, 'HOME')) ? 'ignores' : 'minds'} case`,
);
for (const [name, job] of Object.entries(JOBS)) {
  try {
    if (typeof job !== 'string') await job();
    console.log(typeof job === 'string' ? `skipped  ${name}: there is no ${job}` : `ok       ${name}`);
  } catch (error) {
    console.log(`FAILED   ${name}\n${(error as Error).message}`);
    process.exitCode = 1;
  }
}
