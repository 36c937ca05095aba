import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { applyUndo, planUndo, type UndoPlan } from '@memfleet/history';
import { lint } from '@memfleet/lint';
import { planMove, planShare, planTidy } from '@memfleet/memory';
import { numbered, subagent } from '@memfleet/memory/testing';
import { planSplit } from '@memfleet/split';
import { applySync, planSync, syncDirOf } from '@memfleet/sync';
import { type Machine, SPLIT_PROJECT, syncedProject } from '@memfleet/sync/testing';
import { expect, it } from 'vitest';
import { apply, pair, START } from './pair.ts';

const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');

it('carries each kind of private store to other paths, and none that is in the repo', async () => {
  const project = syncedProject({
    ...SPLIT_PROJECT,
    ...subagent('l', 'local'),
    ...subagent('u', 'user'),
    ...subagent('p', 'project'),
  });
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  const stores = ['root', 'ann', 'bob', 'l', 'l@ann', 'u'];
  for (const store of [...stores, 'p']) one.save(store, { 'MEMORY.md': `- Of ${store}.\n` });
  one.save('ann', { 'MEMORY.md': '- Of ann.\n- Of shared.\n' });
  await apply(one, planShare(one.fleet(), 'Of shared.'));
  project.git(one.repo, 'add', '*settings.json', '*memfleet/*');
  project.git(one.repo, 'commit', '--message', 'Share');
  project.git(two.repo, 'pull', one.repo);
  for (const machine of [one, two]) await machine.sync({ remote: project.remote, userStore: ['u'] });
  for (const store of [...stores, 'shared'])
    expect(two.filesOf(store)).toEqual({ 'MEMORY.md': `- Of ${store}.\n` });
  expect(two.filesOf('p')).toEqual({});
  expect(statSync(join(two.dirOf('ann'), 'MEMORY.md')).mode & 0o077).toBe(0);
  // The root's memories are not taken for ones that all agents once knew.
  expect(planSplit(two.fleet()).changes).toEqual([]);
});

it('keeps apart two new files whose names differ only in case', async () => {
  const project = syncedProject({});
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  one.save('root', { 'MEMORY.md': '- [Lunch](Notes.md)\n', 'Notes.md': 'Of one.\n' });
  two.save('root', { 'MEMORY.md': '- [Deploys](notes.md)\n', 'notes.md': 'Of two.\n' });
  for (const machine of [one, two, one]) await machine.sync();
  expect(one.filesOf('root')).toEqual({
    'MEMORY.md': expect.stringContaining('[Lunch](Notes-2.md)'),
    'Notes-2.md': 'Of one.\n',
    'notes.md': 'Of two.\n',
  });
});

it('follows an agent that is renamed on one machine', async () => {
  const { one, two } = await pair();
  renameSync(one.path('agents/ann'), one.path('agents/eve'));
  one.save('eve', { 'a.md': 'New.\n' });
  await one.sync();
  await two.sync();
  expect(two.filesOf('ann')['a.md']).toBe('New.\n');
});

it('keeps fleets apart in one remote, and knows a shallow clone by its origin', async () => {
  const first = syncedProject({});
  const [one, other] = [first.machine('one'), syncedProject({}, first.remote).machine('other')];
  const [shallow, sibling] = [first.machine('shallow'), first.machine('sibling')];
  writeFileSync(shallow.path('.git/shallow'), `${first.git(shallow.repo, 'rev-parse', 'HEAD')}\n`);
  await expect(shallow.sync()).rejects.toThrow('no first commit and no origin');
  first.git(one.repo, 'remote', 'set-url', 'origin', 'git@example.invalid:Team/p.git');
  first.git(shallow.repo, 'remote', 'set-url', 'origin', 'https://me@example.invalid/team/p');
  first.git(
    sibling.repo,
    'remote',
    'set-url',
    'origin',
    'https://example.invalid/team/from-the-same-template',
  );
  one.save('root', START);
  for (const machine of [one, other, shallow]) await machine.sync();
  await expect(sibling.sync()).rejects.toMatchObject({ code: 'needs-answer' });
  await sibling.sync({ remote: first.remote, fleet: 'sibling' });
  expect([other, shallow, sibling].map((machine) => machine.filesOf('root'))).toEqual([{}, START, {}]);
});

it('keeps the lines that both add, and lets a deletion travel', async () => {
  const { one, two, meet } = await pair();
  one.save('ann', { 'MEMORY.md': '- [B](b.md) — two\n- Plain.\n- Of one.\n', 'a.md': null });
  two.save('ann', { 'MEMORY.md': '- [A](a.md) — one\n- [B](b.md) — two\n- Of two.\n' });
  expect((await meet()).incoming).toMatchObject([
    { change: 'went', file: 'a.md' },
    { change: 'came', title: 'Of one.' },
  ]);
  expect(one.filesOf('ann')).toEqual({
    'MEMORY.md': '- [B](b.md) — two\n- Of one.\n- Of two.\n',
    'b.md': 'B.\n',
  });
});

it.each([false, true])(
  'keeps a deleted memory that the other side edited, with its line: %s',
  async (isSwapped) => {
    const { one, two, meet } = await pair();
    const [deleter, editor] = isSwapped ? [two, one] : [one, two];
    deleter.save('ann', { 'MEMORY.md': '- Plain.\n', 'a.md': null, 'b.md': null });
    editor.save('ann', { 'a.md': 'New.\n', 'MEMORY.md': START['MEMORY.md'].replace('two', 'too') });
    await meet();
    expect(one.filesOf('ann')).toEqual({
      'MEMORY.md': '- [A](a.md) — one\n- [B](b.md) — too\n- Plain.\n',
      'a.md': 'New.\n',
      'b.md': 'B.\n',
    });
  },
);

it('keeps both of two new files with one name, and says so', async () => {
  const { one, two, meet } = await pair();
  one.save('ann', { 'c.md': 'Of one.\n' });
  two.save('ann', { 'c.md': 'Of two.\n' });
  expect((await meet()).notes).toEqual([
    { level: 'warning', message: expect.stringMatching(/Two machines have used .*c\.md.*c-2\.md/) },
    { level: 'warning', message: expect.stringMatching(/1 conflict is not settled.*MEMORY\.md:4/) },
  ]);
  expect(one.filesOf('ann')).toMatchObject({
    'c.md': 'Of two.\n',
    'c-2.md': 'Of one.\n',
    'MEMORY.md': expect.stringContaining('(c-2.md) — another version of c.md (conflict '),
  });
});

it('lets a deletion reach a line that the other side has folded', async () => {
  const index = numbered(170, (number) => `- Fact ${number}.`);
  const { one, two, meet } = await pair({ 'MEMORY.md': index });
  await apply(one, planTidy(one.fleet()));
  two.save('ann', { 'MEMORY.md': index.replace('- Fact 9.\n', '') });
  await meet();
  expect(
    Object.values(one.filesOf('ann'))
      .join()
      .match(/^- Fact/gm)?.length,
  ).toBe(169);
});

it.each<[string, Record<string, string | null>]>([
  ['a missing store', { '.': null }],
  ['an empty one', { 'MEMORY.md': '# Memory\n', 'a.md': null, 'b.md': null }],
  ['a missing index', { 'MEMORY.md': null }],
])('does not take %s for a deletion', async (_, files) => {
  const { one, two, meet } = await pair();
  one.save('ann', files);
  await meet();
  expect(two.filesOf('ann')).toMatchObject({
    ...START,
    'MEMORY.md': expect.stringContaining(START['MEMORY.md']),
  });
});

it('lets a store be emptied by a move, and fills a remote that was emptied', async () => {
  const { one, two, meet, git, remote } = await pair();
  await apply(one, planMove(one.fleet(), '*', { to: 'bob' }));
  await meet();
  expect([two.filesOf('ann'), two.filesOf('bob')]).toEqual([{}, START]);
  const [branch = ''] = git(remote, 'for-each-ref', '--format=%(refname)').split('\n');
  git(
    remote,
    'update-ref',
    branch,
    git(remote, 'commit-tree', '4b825dc642cb6eb9a060e54bf8d69288fbee4904', '-p', branch, '-m', 'Wipe'),
  );
  await meet();
  expect(two.filesOf('bob')).toEqual(START);
  expect(git(remote, 'ls-tree', '-r', '--name-only', branch)).toContain('a.md');
});

it('is undone on this machine alone, and offers the same again', async () => {
  const { one, two } = await pair();
  one.save('ann', { 'c.md': 'C.\n', 'a.md': 'New.\n' });
  await one.sync();
  await two.sync();
  await two.sync();
  await applyUndo(planUndo(two.repo, two.environment.stateDir) as UndoPlan, two.environment);
  expect(two.filesOf('ann')).toEqual(START);
  expect(await two.sync()).toMatchObject({ outgoing: [], incoming: [{ file: 'a.md' }, { file: 'c.md' }] });
});

it('takes an old copy of a store for no edit, on a machine that has lost its history', async () => {
  const { one, two } = await pair();
  rmSync(two.environment.stateDir, { recursive: true });
  one.save('ann', { 'a.md': 'New.\n', 'b.md': null, 'MEMORY.md': '- [A](a.md) — one\n' });
  await one.sync();
  await two.sync();
  expect(two.filesOf('ann')).toEqual({ 'a.md': 'New.\n', 'MEMORY.md': '- [A](a.md) — one\n' });
});

it('holds a credential back from every commit, names it, and keeps it here', async () => {
  const { one, two, git, remote } = await pair();
  const secret = {
    'MEMORY.md': `${START['MEMORY.md']}- [Key](key.md)\n- Push with ${TOKEN}\n- Fine.\n`,
    'key.md': TOKEN,
    'a.md': TOKEN,
  };
  one.save('ann', secret);
  two.save('ann', { 'MEMORY.md': `${START['MEMORY.md']}- Of two.\n` });
  await two.sync();
  expect((await one.sync()).heldBack.map((path) => path.slice(one.dirOf('ann').length + 1))).toEqual([
    'MEMORY.md',
    'a.md',
    'key.md',
  ]);
  await two.sync();
  expect(two.filesOf('ann')).toEqual({ ...START, 'MEMORY.md': `${START['MEMORY.md']}- Of two.\n- Fine.\n` });
  expect(one.filesOf('ann')).toMatchObject({
    ...secret,
    'MEMORY.md': expect.stringMatching(/Of two.*key\.md.*ghp_/s),
  });
  expect((await one.sync()).isUpToDate).toBe(true);
  for (const dir of [remote, join(syncDirOf(one.fleet()), 'history.git')])
    expect(git(dir, 'cat-file', '--batch-all-objects', '--batch')).not.toContain(TOKEN);

  one.save('ann', { 'key.md': 'In the vault.\n' });
  await one.sync();
  await two.sync();
  expect(two.filesOf('ann')).toMatchObject({
    'key.md': 'In the vault.\n',
    'MEMORY.md': expect.stringContaining('(key.md)'),
  });
});

it("pushes to the project's own remote only with a flag, and takes no remote from the project", async () => {
  const project = syncedProject({ '.claude/settings.json': { env: { MEMFLEET_REMOTE: '/elsewhere' } } });
  const one = project.machine('one');
  one.save('root', START);
  expect((await one.sync({})).remote).toBe(null);
  for (const remote of [project.origin.repo, `file://${project.origin.repo}/.git/`, one.repo])
    await expect(one.sync({ remote })).rejects.toThrow("the project's own repository");
  await expect(one.sync({ remote: '--upload-pack=x' })).rejects.toThrow('is no git URL');
  await one.sync({ remote: project.origin.repo, allowProjectRemote: true });
  expect(await one.sync({})).toMatchObject({ remote: project.origin.repo, isUpToDate: true });
});

it('writes only plain files inside stores, whatever the remote has', async () => {
  const { one, two, git, remote, origin } = await pair();
  const [branch = ''] = git(remote, 'for-each-ref', '--format=%(refname:short)').split('\n');
  const work = join(origin.dir, 'work');
  git(origin.dir, 'clone', '--branch', branch, remote, work);
  const store = join(work, readdirSync(work).find((name) => name.includes('ann')) as string);
  symlinkSync(two.home, join(store, 'link'));
  for (const dir of ['.claude', 'out', '../unknown']) mkdirSync(join(store, dir));
  for (const name of [
    'run.sh',
    '.memfleet.json',
    '.claude/settings.json',
    '..\\up.md',
    'out/x.md',
    '../unknown/x.md',
  ])
    writeFileSync(join(store, name), '{}');
  chmodSync(join(store, 'run.sh'), 0o755);
  git(work, 'add', '--all');
  git(work, 'commit', '--message', 'Odd files');
  git(work, 'push');
  mkdirSync(two.path('~/elsewhere'));
  symlinkSync(two.path('~/elsewhere'), join(two.dirOf('ann'), 'out'));

  const { notes } = await two.sync();
  expect(two.filesOf('ann')).toEqual({ ...START, 'run.sh': '{}' });
  expect([
    statSync(join(two.dirOf('ann'), 'run.sh')).mode & 0o777,
    existsSync(two.path('~/elsewhere/x.md')),
  ]).toEqual([0o600, false]);
  expect(notes.map(({ message }) => message).join('\n')).toMatch(
    /in the place of .*out\/x\.md.*no plain file.*link.*No agent here has unknown/s,
  );
  await two.sync();
  await one.sync();
  expect(one.filesOf('ann')['out/x.md']).toBe('{}');
});

it('loses nothing to an agent that saves, or a machine that pushes, between the plan and its apply', async () => {
  const { one, two, meet } = await pair();
  one.save('ann', { 'MEMORY.md': `${START['MEMORY.md']}- Of one.\n` });
  await one.sync();
  const stale = await planSync(two.fleet());
  two.save('ann', { 'MEMORY.md': `${START['MEMORY.md']}- Meanwhile.\n` });
  await expect(applySync(stale)).rejects.toMatchObject({ code: 'changed-meanwhile' });

  const overtaken = await planSync(two.fleet());
  one.save('ann', { 'c.md': 'C.\n' });
  await one.sync();
  await expect(applySync(overtaken)).rejects.toThrow('another machine pushed meanwhile');
  await meet();
  expect(one.filesOf('ann')).toEqual({
    ...START,
    'c.md': 'C.\n',
    'MEMORY.md': `${START['MEMORY.md']}- Of one.\n- Meanwhile.\n`,
  });
});

it('keeps what a remote has refused for the next push, and has lint say so meanwhile', async () => {
  const { one, two, meet, remote } = await pair();
  const rules = async () => (await lint(one.fleet())).findings.filter(({ rule }) => rule === 'sync-behind');
  mkdirSync(join(remote, 'hooks'), { recursive: true });
  writeFileSync(join(remote, 'hooks/pre-receive'), '#!/bin/sh\necho over quota; exit 1\n', { mode: 0o755 });
  one.save('ann', { 'a.md': 'New.\n' });
  await expect(one.sync()).rejects.toMatchObject({
    code: 'remote-failed',
    message: expect.stringContaining('over quota'),
  });
  expect(await rules()).toMatchObject([{ message: expect.stringContaining('over quota') }]);
  rmSync(join(remote, 'hooks/pre-receive'));
  await meet();
  expect([two.filesOf('ann')['a.md'], await rules()]).toEqual(['New.\n', []]);
});
