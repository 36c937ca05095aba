// Runs the main jobs with the built command, on whatever system and disk this is, and checks what each leaves.
// Arguments: the path of memfleet.js, and perhaps that of a Claude Code from npm.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { createDemo, createProjectDemo } from '@memfleet/demo';
import { findGit } from '@memfleet/git';
import { createSandbox, type Sandbox, snapshot } from '@memfleet/sandbox';

const [bin = '', client] = process.argv.slice(2).map((path) => resolve(path));
const git = findGit((process.env.PATH ?? '').split(delimiter));
const PATH = [process.execPath, git].flatMap((program) => (program ? dirname(program) : [])).join(delimiter);
const SYSTEM = { PATH, SystemRoot: process.env.SystemRoot, TEMP: tmpdir(), TMPDIR: tmpdir() };
const TOKEN = `ghp_${'a1B2c3D4e'.repeat(4)}`;

function run(sandbox: Sandbox, [program = '', ...args]: string[], { input = '', code = 0 } = {}): string {
  const env = { ...SYSTEM, ...sandbox.variables };
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: sandbox.repo,
    env,
    input,
    encoding: 'utf8',
  });
  assert.equal(status, code, `${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}
const memfleet = (sandbox: Sandbox, ...args: string[]) => run(sandbox, [process.execPath, bin, ...args]);
const textOf = (sandbox: Sandbox, file: string) => readFileSync(sandbox.path(file), 'utf8');

/** The change must clear lint, agree with the client, leave nothing for a second run, and be undone to the byte. */
function roundTrip(sandbox: Sandbox, ...command: string[]): void {
  const before = snapshot(sandbox.dir);
  memfleet(sandbox, ...command, '--yes');
  assert.notDeepEqual(snapshot(sandbox.dir), before);
  assert.match(memfleet(sandbox, 'lint'), /^No findings/m);
  assert.match(memfleet(sandbox, ...command, '--yes'), /^Nothing to change/);
  if (client) memfleet(sandbox, 'probe', '--claude', client, '--yes');
  memfleet(sandbox, 'undo', '--yes');
  assert.deepEqual(snapshot(sandbox.dir), before);
}

const indexOf = (count: number) =>
  Array.from({ length: count }, (_, at) => `- PR ${at} merged.\r\n`).join('');
const project = (files: Record<string, string>, repoName = 'My café') =>
  createSandbox({ 'CLAUDE.md': '# Project\r\n', ...files }, { repoName });

const JOBS: Record<string, (() => void) | undefined> = {
  lint: () => assert.match(run(createDemo(), [process.execPath, bin, 'lint'], { code: 1 }), /shared-memory/),
  migrate: () => roundTrip(createDemo(), 'migrate'),
  slim() {
    const sandbox = createProjectDemo();
    // In a repo, slim moves nothing unless git can say that it is not private.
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
    ? undefined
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
        run(one, [git, 'init', '--bare', remote]);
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
};

const { dir } = createSandbox();
console.log(
  `${process.platform}, Node ${process.versions.node}, a disk that ${existsSync(join(dir, 'HOME')) ? 'ignores' : 'minds'} case, ${client ? 'with' : 'without'} the client`,
);
for (const [name, job] of Object.entries(JOBS)) {
  try {
    job?.();
    console.log(job ? `ok       ${name}` : `skipped  ${name}: there is no git`);
  } catch (error) {
    console.log(`FAILED   ${name}\n${(error as Error).message}`);
    process.exitCode = 1;
  }
}
