import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { createSandbox, type Sandbox, Symlink, snapshot, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { git } from '../conformance/case.ts';
import { succeed } from '../support/cli.ts';
import { act, received } from '../support/client.ts';
import { cleanPath, findProgram } from '../support/programs.ts';

const SCRIPT = '.claude/memfleet/fleet.cjs';
const PWSH = findProgram('pwsh');
const agent = (name: string, dir = `agents/${name}`) => ({
  [`${dir}/CLAUDE.md`]: '@SOUL.md\n',
  [`${dir}/SOUL.md`]: `You are Agent ${name}.\n`,
});
const read = (fleet: Sandbox, name: string) => readFileSync(fleet.path(name), 'utf8');
const scriptsIn = ({ repo }: Sandbox) => Object.keys(snapshot(repo)).filter((name) => name.endsWith('.cjs'));
const namesGiven = async (...args: Parameters<typeof received>) =>
  (await received(...args)).main.match(/(?<=You are Agent )\w+/g) ?? [];

async function migrated(tree: Tree = { ...agent('a'), ...agent('b') }): Promise<Sandbox> {
  const fleet = createSandbox(tree, { repoName: `it's a $x "é"` });
  await succeed(fleet, ['migrate', '--yes']);
  expect(scriptsIn(fleet)).toEqual([SCRIPT]);
  return fleet;
}

it('serves agents that are added, renamed, moved and in a worktree', async () => {
  const fleet = await migrated();
  await succeed(fleet, ['agent', 'add', 'c', '--like', 'a', '--yes']);
  await succeed(fleet, ['agent', 'rename', 'b', 'd', '--yes']);
  await succeed(fleet, ['agent', 'retire', 'a', '--yes']);
  expect(scriptsIn(fleet)).toEqual([SCRIPT]);
  expect(await namesGiven(fleet, { dir: 'agents/c' })).toEqual(['a']);
  renameSync(fleet.path('agents/d'), fleet.path('d'));
  expect(await namesGiven(fleet, { dir: 'd' })).toEqual(['b']);

  git(fleet, 'add', '.');
  git(fleet, 'commit', '-m', 'Migrate');
  git(fleet, 'worktree', 'add', '.claude/worktrees/w');
  expect(await namesGiven(fleet, { dir: '.claude/worktrees/w/d' })).toEqual(['b']);
  // The script of the checkout above is not this one's.
  rmSync(fleet.path(`.claude/worktrees/w/${SCRIPT}`));
  expect(await namesGiven(fleet, { dir: '.claude/worktrees/w/d' })).toEqual([]);
});

it('outlasts an undo while a copy of an agent runs it', async () => {
  const fleet = await migrated();
  cpSync(fleet.path('agents/a'), fleet.path('agents/c'), { recursive: true });
  expect(await succeed(fleet, ['undo', '--yes'])).toContain(`${SCRIPT} stays`);
  expect(await namesGiven(fleet, { dir: 'agents/c' })).toEqual(['a']);
  expect(await namesGiven(fleet, { dir: 'agents/b' })).toEqual(['b']);
});

it('takes on the hooks of a shared store and of a main-only split', async () => {
  const fleet = await migrated({ ...agent('a'), ...agent('b'), '$MEMORY/MEMORY.md': '- Use tabs.\n' });
  await succeed(fleet, ['memory', 'share', 'Use tabs*', '--agent', basename(fleet.repo), '--yes']);
  expect(scriptsIn(fleet)).toEqual([SCRIPT]);
  await succeed(fleet, ['split', '--main-only', '--yes']);
  expect(scriptsIn(fleet)).toEqual([SCRIPT]);
  expect(await succeed(fleet, ['migrate'])).toContain('Nothing to change');
  expect((await received(fleet, { dir: 'agents/b' })).main).toMatch(/Use tabs/);
});

it('runs in an export without git, and beside a package.json that has a conflict', async () => {
  const [fleet, copy] = [await migrated(), createSandbox({ 'package.json': '<<<<<<<' }, { git: false })];
  cpSync(fleet.repo, copy.repo, { recursive: true, filter: (path) => !path.endsWith('.git') });
  expect(await namesGiven(copy, { dir: 'agents/b' })).toEqual(['b']);
});

it('serves config dirs, also through a link', async () => {
  const fleet = await migrated({
    ...agent('a', 'homes/a'),
    ...agent('b', 'homes/b'),
    '.memfleetrc.json': {
      agents: ['a', 'b'].map((name) => ({ name, dir: '.', configDir: `homes/${name}` })),
    },
  });
  fleet.write({ '~/b': new Symlink(fleet.path('homes/b')) });
  expect(await namesGiven(fleet, { variables: { CLAUDE_CONFIG_DIR: fleet.path('~/b') } })).toEqual(['b']);
});

it('opens a shared store to each agent', async () => {
  const fleet = createSandbox({ ...agent('a'), ...agent('b'), '$MEMORY/MEMORY.md': '- Lunch is at noon.\n' });
  await succeed(fleet, ['migrate', '--shared', '--yes']);
  expect(scriptsIn(fleet)).toEqual([SCRIPT]);
  const { store } = JSON.parse(read(fleet, 'agents/a/.claude/memfleet/context.json')).groups.find(
    (group: { store?: string }) => group.store,
  );
  const write = { name: 'Write', input: { file_path: fleet.path(`${store}/tea.md`), content: 'At four.' } };
  await act(fleet, { dir: 'agents/a' }, [write]);
  expect(read(fleet, `${store}/tea.md`)).toBe('At four.');
});

it.skipIf(!PWSH)('runs in PowerShell', async () => {
  const fleet = await migrated();
  const settings = 'agents/a/.claude/settings.json';
  fleet.write({
    [settings]: read(fleet, settings).replace('"type"', '"shell": "powershell", "type"'),
  });
  const bin = fleet.path('~/bin');
  mkdirSync(bin);
  const quiet =
    'POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1';
  writeFileSync(join(bin, 'pwsh'), `#!/bin/sh\n${quiet} exec '${PWSH}' "$@"\n`, { mode: 0o755 });
  expect(
    await namesGiven(fleet, { dir: 'agents/a', variables: { PATH: bin + delimiter + cleanPath() } }),
  ).toEqual(['a']);
});
