import { cpSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createSandbox, Symlink, snapshot } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { act, received } from '../support/client.ts';
import { MEMORIES, Repo } from './fleet.ts';

const ANN = { dir: 'agents/ann' };
const loadsFor = async ({ sandbox }: Repo, start = ANN) =>
  (await received(sandbox, start)).main.match(/— of \w+/g);
const reading = async ({ sandbox }: Repo, dir: string, path: string) =>
  (
    await act(sandbox, { dir, args: ['--permission-mode', 'default'] }, [
      { name: 'Read', input: { file_path: path } },
    ])
  ).results[0]?.text;

describe('where reads outside the working directories are blocked', () => {
  const BLOCK = { '~/.claude/settings.json': { permissions: { blockReadsOutsideWorkingDirectories: true } } };

  it('a migration picks a form that loads', async () => {
    const repo = Repo.with(BLOCK);
    await repo.run('migrate', '--yes');
    expect(await loadsFor(repo)).toEqual(['— of ann']);
    expect(await repo.findings()).toEqual([]);
  });

  it.each([['lint', '--fix'], ['split']])(
    'lint flags a fleet that was split before, and %s mends it',
    async (...command) => {
      const repo = Repo.with();
      await repo.run('migrate', '--yes');
      repo.sandbox.write(BLOCK);
      expect(await loadsFor(repo)).toBeNull();
      expect(await repo.findings()).toEqual(['error memory-dir-ignored', 'error memory-dir-ignored']);
      await repo.run(...command, '--yes');
      expect(await loadsFor(repo)).toEqual(['— of ann']);
      expect(await repo.findings()).toEqual([]);
    },
  );
});

it.each(['cafe\u0301', 'a\\b'])('memory loads in a repo named %j', async (name) => {
  const repo = Repo.with({}, name);
  await repo.run('migrate', '--yes');
  expect(await loadsFor(repo)).toEqual(['— of ann']);
});

it('finds a store that is named with a decomposed accent, and moves it to where the client looks', async () => {
  const repo = Repo.with();
  await repo.run('split', '--yes');
  renameSync(repo.store('ann'), repo.sandbox.path('~/cafe\u0301'));
  repo.sandbox.write({ 'agents/ann/.claude/settings.json': { autoMemoryDirectory: '~/cafe\u0301' } });
  await repo.followAdvice('memory-stranded');
  expect(await loadsFor(repo)).toEqual(['— of ann']);
  expect(await repo.findings()).toEqual([]);
});

describe("an index in the repo's .claude/memory", () => {
  const inRepo = () =>
    new Repo(createSandbox({ 'CLAUDE.md': '# Project\n', '.claude/memory/MEMORY.md': '- Tabs — of us\n' }));

  it('loads through the command that lint names', async () => {
    const repo = inRepo();
    const [{ message, fix }] = (await repo.json('lint')).findings;
    expect(message).toContain('does not load');
    expect(fix).toContain('`memfleet memory share --team`');
    await repo.json('memory', 'share', '--team', '--yes');
    expect([await loadsFor(repo, { dir: '.' }), await repo.findings()]).toEqual([['— of us'], []]);
  });

  it('loads once it is made private', async () => {
    const repo = inRepo();
    await repo.followAdvice('memory-stranded');
    expect([await loadsFor(repo, { dir: '.' }), await repo.findings()]).toEqual([['— of us'], []]);
  });
});

it('names the real path of a store that is a link, after which its topic files can be read', async () => {
  const repo = new Repo(createSandbox(MEMORIES));
  renameSync(repo.store('.'), repo.sandbox.path('~/Synced'));
  repo.sandbox.write({ $MEMORY: new Symlink('../../../Synced'), 'CLAUDE.md': 'x' });
  expect(await reading(repo, '.', repo.sandbox.path('$MEMORY/u.md'))).toContain('permission');
  expect(await repo.findings()).toEqual(['warning memory-linked']);
  await repo.run('lint', '--fix', '--yes');
  expect(await reading(repo, '.', repo.sandbox.path('~/Synced/u.md'))).toContain('Unknown.');
  expect(await repo.findings()).toEqual([]);
});

it.each([
  ['the config dir', '~/.claude', undefined, false],
  ['the home', '~', undefined, false],
  ["the config dir's projects", '~/.claude/projects', undefined, true],
  ['the config dir of a named store', '~/.claude', '~/.claude/own', false],
  ['the home of a named store', '~', '~/own', false],
  ['the parent of a named store', '~/Sync', '~/Sync/own', true],
])('warns only where the client asks, if %s is a link', async (_, linked, named, asks) => {
  const store = named ?? '$MEMORY';
  const sandbox = createSandbox({
    'CLAUDE.md': 'x',
    '.claude/settings.json': { autoMemoryDirectory: named },
    [`${store}/MEMORY.md`]: '- [U](u.md)\n',
    [`${store}/u.md`]: 'Unknown.\n',
  });
  const [link, target] = [linked === '~' ? sandbox.home : sandbox.path(linked), join(sandbox.dir, 'real')];
  renameSync(link, target);
  symlinkSync(target, link);
  const repo = new Repo(sandbox);
  expect(await reading(repo, '.', sandbox.path(`${store}/u.md`))).toContain(asks ? 'permission' : 'Unknown.');
  expect(await repo.findings()).toEqual(asks ? ['warning memory-linked'] : []);
});

it('says that a fork still gets main-only memory, and how to stop that', async () => {
  expect(await Repo.with().run('split', '--main-only')).toMatch(/A fork .* "Agent\(fork\)"/);
});

function largeFleet() {
  const facts = Array.from({ length: 260 }, (_, index) => `- Fact ${index} — unowned\n`);
  const repo = Repo.with({ '$MEMORY/MEMORY.md': facts.join('') });
  for (let index = 0; index < 20; index++)
    cpSync(repo.path('agents/bob'), repo.path(`agents/bob${index}`), { recursive: true });
  repo.sandbox.write({ '~/.claude.json': { projects: { [repo.dir]: { hasTrustDialogAccepted: true } } } });
  return repo;
}

it('gives a large fleet one copy of what nobody owns, which an owner can take over', async () => {
  const repo = largeFleet();
  const original = snapshot(repo.sandbox.dir);
  await repo.run('split', '--yes');
  expect(repo.read('ann', 'unsorted/MEMORY.md')).toBe('');
  expect(await repo.run('split', '--yes')).toContain('Nothing to change');

  await repo.run('split', '--yes', '--unassigned', 'bob');
  expect(repo.read('ann')).toBe('');
  for (const _ of ['second', 'first']) await repo.run('undo', '--yes');
  expect(snapshot(repo.sandbox.dir)).toEqual(original);
});

it('lets each agent of a large fleet read that copy', async () => {
  const repo = largeFleet();
  await repo.run('split', '--yes');
  const index = join(repo.sandbox.home, /\]\(~(.*?)\)/.exec(repo.read('ann'))?.[1] ?? '');
  expect(await reading(repo, 'agents/ann', index)).toContain('Fact 259');
});
