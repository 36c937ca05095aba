// Which subagents' stores travel, and where to.

import { subagent } from '@memfleet/memory/testing';
import { type Machine, syncedProject } from '@memfleet/sync/testing';
import { expect, it } from 'vitest';
import { succeed } from '../support/cli.ts';

const PRIVATE = { 'MEMORY.md': '- [Pay](pay.md)\n', 'pay.md': 'Salaries.\n' };

it('starts a subagent empty that has the name of a retired one', async () => {
  const project = syncedProject(subagent('hr', 'local'));
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  one.save('hr', PRIVATE);
  await one.sync();
  await two.sync();
  await succeed(one, ['agent', 'retire', 'hr', '--yes']);
  await one.sync();
  await one.sync();
  one.write(subagent('hr', 'local'));
  await one.sync();
  await two.sync();
  expect([one.filesOf('hr'), two.filesOf('hr')]).toEqual([{}, {}]);
});

it('pushes a store that all projects share only to where the user names it', async () => {
  const project = syncedProject({});
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  for (const machine of [one, two])
    machine.write({
      '~/.claude/agents/diary.md': '---\nname: diary\ndescription: Keeps notes.\nmemory: user\n---\n',
    });
  one.save('diary', PRIVATE);
  one.save('root', { 'MEMORY.md': '- Plain.\n' });
  expect((await one.sync()).notes).toMatchObject([
    { message: expect.stringContaining('--user-store diary') },
  ]);
  expect(project.git(project.remote, 'cat-file', '--batch-all-objects', '--batch')).not.toContain('Salaries');
  await expect(one.sync({ userStore: ['dairy'] })).rejects.toMatchObject({ code: 'unknown-name' });

  await one.sync({ userStore: ['diary'] });
  one.save('diary', { 'more.md': 'More.\n' });
  await one.sync();
  await two.sync();
  expect(two.filesOf('diary')).toEqual({});
  await two.sync({ userStore: ['diary'] });
  expect(two.filesOf('diary')).toEqual({ ...PRIVATE, 'more.md': 'More.\n' });
});

it('keeps a local store out of commits on a machine where nothing ignores it', async () => {
  const project = syncedProject(subagent('hr', 'local'));
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  one.write({ '.git/info/exclude': '.claude/agent-memory-local/\n' });
  one.save('hr', PRIVATE);
  await one.sync();
  await two.sync();
  expect([two.filesOf('hr'), project.git(two.repo, 'status', '--porcelain')]).toEqual([PRIVATE, '']);

  project.git(two.repo, 'add', '--force', '.claude/agent-memory-local/hr/pay.md');
  one.save('hr', { 'pay.md': 'Raises.\n' });
  await one.sync();
  await expect(two.sync()).rejects.toMatchObject({
    code: 'unsafe-change',
    message: expect.stringContaining('tracked'),
  });
});

it('carries a project store that git ignores', async () => {
  const project = syncedProject({ ...subagent('hr', 'project'), '.gitignore': '.claude/agent-memory/\n' });
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  one.save('hr', PRIVATE);
  await one.sync();
  await two.sync();
  expect(two.filesOf('hr')).toEqual(PRIVATE);
});

it('leaves under the old name of a subagent only what the renaming machine did not know', async () => {
  const project = syncedProject({
    ...subagent('hr', 'local'),
    '.gitignore': '.claude/agent-memory-local/\n',
  });
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  one.save('hr', PRIVATE);
  await one.sync();
  await two.sync();
  two.save('hr', { 'MEMORY.md': `${PRIVATE['MEMORY.md']}- Mine.\n` });
  await two.sync();
  await succeed(one, ['agent', 'rename', 'hr', 'people', '--yes']);
  await succeed(one, ['memory', 'forget', 'pay.md', '--yes']);
  project.git(one.repo, 'add', '--all');
  project.git(one.repo, 'commit', '--message', 'Rename');
  await one.sync();
  project.git(two.repo, 'pull', one.repo);
  expect((await two.sync()).notes).toContainEqual({
    level: 'warning',
    message: expect.stringContaining('people does not get what it saved here as hr'),
  });
  await succeed(two, ['agent', 'retire', 'hr', '--to', 'people', '--yes']);
  await two.sync();
  await one.sync();
  expect(one.filesOf('people')).toEqual({ 'MEMORY.md': '- Mine.\n' });
});

it('leaves a project store to git once git no longer ignores it, and deletes nothing', async () => {
  const project = syncedProject({ ...subagent('hr', 'project'), '.gitignore': '.claude/agent-memory/\n' });
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  one.save('hr', PRIVATE);
  await one.sync();
  await two.sync();
  one.write({ '.gitignore': '' });
  one.save('hr', { 'pay.md': 'Raises.\n' });
  await one.sync();
  await two.sync();
  expect([one.filesOf('hr'), two.filesOf('hr')]).toEqual([{ ...PRIVATE, 'pay.md': 'Raises.\n' }, PRIVATE]);
});
