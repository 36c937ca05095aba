import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { numbered } from '@memfleet/memory/testing';
import { createSandbox } from '@memfleet/sandbox';
import { type Machine, syncedProject } from '@memfleet/sync/testing';
import { expect, it } from 'vitest';
import { json, memfleet, succeed } from '../support/cli.ts';
import { act, received } from '../support/client.ts';

const START = {
  'MEMORY.md':
    '# Memory\n\n- [Deploys](deploys.md) — on Mondays\n- Use tabs.\n\n## Git\n\n- Never force-push.\n',
  'deploys.md': 'On Mondays.\n',
};
const findingsOf = async (machine: Machine, rule: string) =>
  (await json(machine, ['lint'])).findings.filter((finding: { rule: string }) => finding.rule === rule);

it('logs each memory by machine, and brings it back with its line, as it last was or at a time', async () => {
  const project = syncedProject();
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  one.save('ann', START);
  await one.sync();
  await two.sync();
  const first = new Date().toISOString();
  // git keeps whole seconds.
  await setTimeout(1_100);
  two.save('ann', { 'deploys.md': 'On Tuesdays.\n' });
  await two.sync();
  two.save('ann', { 'deploys.md': null, 'MEMORY.md': '# Memory\n\n- Use tabs, not spaces.\n' });
  await two.sync();
  await one.sync();

  expect((await json(one, ['memory', 'log', 'deploy*'])).events).toMatchObject([
    { store: 'ann', machine: 'two', change: 'went' },
    { machine: 'two', change: 'changed' },
    { machine: 'one', change: 'came', title: 'Deploys — on Mondays' },
  ]);
  expect(await findingsOf(one, 'memory-vanished')).toMatchObject([
    { message: `2 memories have gone from ann's store, and 1 is standing: "Never force-push.".` },
  ]);
  await succeed(one, ['memory', 'restore', '*', '--agent', 'ann', '--yes']);
  expect(one.filesOf('ann')).toEqual({
    'MEMORY.md':
      '# Memory\n\n- [Deploys](deploys.md) — on Mondays\n- Use tabs, not spaces.\n\n## Git\n\n- Never force-push.\n',
    'deploys.md': 'On Tuesdays.\n',
  });
  expect(await findingsOf(one, 'memory-vanished')).toEqual([]);
  expect(await succeed(one, ['memory', 'restore', '*'])).toContain('Nothing to change.');

  await succeed(one, ['memory', 'restore', 'deploys.md', '--at', first, '--yes']);
  expect(one.filesOf('ann')['deploys.md']).toBe('On Mondays.\n');
  expect(await memfleet(one, ['memory', 'restore', '*', '--at', '2020-01-01'])).toMatchObject({ code: 2 });
});

it('warns of many that went at once, also before a sync, and not of those that were folded or moved', async () => {
  const one = syncedProject().machine('one');
  const index = numbered(170, (number) => `- Fact ${number}.`);
  one.save('ann', { 'MEMORY.md': `- Never guess.\n${index}` });
  await one.sync({});
  for (const args of [['tidy'], ['move', 'Never*', '--to', 'bob']])
    await succeed(one, ['memory', ...args, '--yes']);
  await one.sync({});
  expect(await findingsOf(one, 'memory-vanished')).toEqual([]);
  one.save('ann', { 'fact.md': null });
  expect(await findingsOf(one, 'memory-vanished')).toMatchObject([{ size: 53 }]);
});

it('takes a memory that was corrected and moved between two syncs for no deletion', async () => {
  const one = syncedProject().machine('one');
  const note = (text: string) => `---\nmetadata:\n  type: feedback\n  originSessionId: s1\n---\n${text}\n`;
  const index = '- [Deploys](deploys.md) — when\n- [Tests](tests.md) — how\n';
  one.save('ann', { 'MEMORY.md': index, 'deploys.md': note('On Mondays.'), 'tests.md': note('Run all.') });
  await one.sync({});
  one.save('ann', { 'deploys.md': note('On Tuesdays.') });
  await succeed(one, ['memory', 'move', '*.md', '--agent', 'ann', '--to', 'bob', '--yes']);
  expect(await findingsOf(one, 'memory-vanished')).toEqual([]);
  await one.sync({});
  expect(await succeed(one, ['memory', 'restore', '*', '--agent', 'ann'])).toContain('Nothing to change.');
  one.save('bob', { 'MEMORY.md': '- Use tabs.\n', 'deploys.md': null, 'tests.md': null });
  expect(await findingsOf(one, 'memory-vanished')).toContainEqual(
    expect.objectContaining({ agents: ['bob'], size: 2 }),
  );
});

it("takes a co-owner's copy for no move, unless a command has moved the memory there", async () => {
  const one = syncedProject({ 'agents/ann/CLAUDE.md': 'Ann.\n', 'agents/bob/CLAUDE.md': 'Bob.\n' }).machine(
    'one',
  );
  const note = (text: string) => `---\nmetadata:\n  originSessionId: s1\n---\n${text}\n`;
  const index = '- [Deploys](deploys.md) — when\n- [Tests](tests.md) — how\n- Never use spaces.\n';
  one.save('root', { 'MEMORY.md': index, 'deploys.md': note('On Mondays.'), 'tests.md': note('Run all.') });
  await succeed(one, ['split', '--assign', '*=ann,bob', '--yes']);
  await one.sync({});
  const before = one.filesOf('bob');
  one.save('ann', { 'deploys.md': note('On Tuesdays.') });
  one.save('bob', { 'MEMORY.md': '', 'deploys.md': null, 'tests.md': null });
  expect(await findingsOf(one, 'memory-vanished')).toMatchObject([{ agents: ['bob'], size: 3 }]);
  await succeed(one, ['memory', 'restore', '*', '--yes']);
  expect(one.filesOf('bob')).toEqual(before);

  await succeed(one, ['memory', 'move', '*', '--agent', 'bob', '--to', 'ann', '--yes']);
  expect(await findingsOf(one, 'memory-vanished')).toEqual([]);
  expect(await succeed(one, ['memory', 'restore', '*'])).toContain('Nothing to change.');
});

it('brings back from a real transcript a memory that no sync ever saw', async () => {
  const sandbox = createSandbox({
    'CLAUDE.md': '# P\n',
    '$MEMORY/MEMORY.md': '- Never guess.\n',
    '$MEMORY/old.md': 'Only read.\n',
  });
  const [file, index, old] = ['deploys.md', 'MEMORY.md', 'old.md'].map((name) =>
    sandbox.path(`$MEMORY/${name}`),
  );
  await act(sandbox, {}, [
    { name: 'Write', input: { file_path: file, content: 'On Mondays.\n' } },
    { name: 'Edit', input: { file_path: file, old_string: 'Mondays', new_string: 'Tuesdays' } },
    { name: 'Read', input: { file_path: old } },
    { name: 'Read', input: { file_path: index } },
    {
      name: 'Edit',
      input: { file_path: index, old_string: 'guess.', new_string: 'guess.\n- [Deploys](deploys.md) — when' },
    },
  ]);
  rmSync(sandbox.path('$MEMORY'), { recursive: true });
  const { restored } = await json(sandbox, ['memory', 'restore', '*', '--yes']);
  expect(restored.map(({ from }: { from: string }) => from)).toEqual([
    'transcript',
    'transcript',
    'transcript',
  ]);
  const { text, results } = await act(
    sandbox,
    {},
    [file, old].map((file_path) => ({ name: 'Read', input: { file_path } })),
  );
  expect(text).toMatch(/Never guess.*\[Deploys\]\(deploys\.md\) — when/s);
  expect(JSON.stringify(results)).toMatch(/On Tuesdays.*Only read/);
});

it('loads on one machine what the real client saved on another, after one command', async () => {
  const project = syncedProject();
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  const content = '- The key is under the mat.\n';
  await act(one, { dir: 'agents/ann' }, [
    { name: 'Write', input: { file_path: join(one.dirOf('ann'), 'MEMORY.md'), content } },
  ]);
  await succeed(one, ['sync', '--remote', project.remote, '--yes']);
  expect(await findingsOf(two, 'memory-empty')).toMatchObject([{ agents: ['ann', 'bob'] }]);

  await succeed(two, ['sync', '--yes'], { variables: { MEMFLEET_REMOTE: project.remote } });
  expect((await received(two, { dir: 'agents/ann' })).main).toContain('under the mat');
  expect((await received(two, { dir: 'agents/bob' })).main).not.toContain('under the mat');
  expect((await json(two, ['lint'])).findings).toEqual([]);
});

it('forgets on every machine, raises no finding, and restores on either', async () => {
  const project = syncedProject();
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  one.save('ann', { ...START, 'MEMORY.md': `${START['MEMORY.md']}- Never deploy alone.\n` });
  await one.sync();
  await two.sync();
  await succeed(one, ['memory', 'forget', '*deploy*', '--yes']);
  expect(await findingsOf(one, 'memory-vanished')).toEqual([]);
  await one.sync();
  await two.sync();
  expect((await json(two, ['memory', 'search', 'deploy'])).hits).toEqual([]);
  expect(await findingsOf(two, 'memory-vanished')).toEqual([]);

  two.save('ann', { 'MEMORY.md': '# Memory\n\n- [New](new.md)\n', 'new.md': 'New.\n' });
  expect(await findingsOf(two, 'memory-vanished')).toMatchObject([{ size: 2 }]);
  await two.sync();
  expect(await succeed(two, ['memory', 'restore', '*', '--yes'])).toContain('on purpose stays deleted');
  expect(two.filesOf('ann')['MEMORY.md']).toMatch(/^(?![\s\S]*eploy)[\s\S]*force-push/);
  await succeed(two, ['memory', 'restore', '*deploy*', '--yes']);
  await two.sync();
  await one.sync();
  expect(one.filesOf('ann')).toMatchObject({
    'deploys.md': 'On Mondays.\n',
    'MEMORY.md': expect.stringContaining('Never deploy alone.'),
  });
});

it('restores what was forgotten with no history, though another store has the same', async () => {
  const one = syncedProject().machine('one');
  for (const name of ['ann', 'bob']) one.save(name, START);
  await succeed(one, ['memory', 'forget', '*', '--agent', 'ann', '--yes']);
  expect((await json(one, ['memory', 'restore', '*', '--yes'])).restored).toMatchObject([
    { from: 'journal' },
    {},
    {},
  ]);
  expect(one.filesOf('ann')).toEqual(START);
});

it('leaves alone a rule that was deleted by itself', async () => {
  const one = syncedProject().machine('one');
  one.save('ann', START);
  await one.sync({});
  one.save('ann', { 'MEMORY.md': START['MEMORY.md'].replace('- Never force-push.\n', '') });
  expect(await findingsOf(one, 'memory-vanished')).toEqual([]);
  await one.sync({});
  expect(await findingsOf(one, 'memory-vanished')).toEqual([]);
});
