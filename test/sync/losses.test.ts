// Deletions, and the ways back from them.

import { applyUndo, planUndo, type UndoPlan } from '@memfleet/history';
import { planForget, planMove } from '@memfleet/memory';
import { numbered } from '@memfleet/memory/testing';
import { planRestore, planSync } from '@memfleet/sync';
import type { Machine } from '@memfleet/sync/testing';
import { afterEach, expect, it, vi } from 'vitest';
import { apply, pair, START } from './pair.ts';

const facts = (count: number) => numbered(count, (number) => `- Fact ${number}.`);
const countOn = (machine: Machine) => machine.filesOf('ann')['MEMORY.md']?.match(/^- /gm)?.length;
const restore = async (machine: Machine, glob: string) =>
  apply(machine, await planRestore(machine.fleet(), glob));
afterEach(() => vi.restoreAllMocks());

it('brings back a store that was deleted, and keeps what a session has saved there since', async () => {
  const { one, two, meet } = await pair({ 'MEMORY.md': facts(42) });
  two.save('ann', { '.': null });
  two.save('ann', { 'MEMORY.md': '- [New](new.md)\n', 'new.md': 'New.\n' });
  await meet();
  expect(one.filesOf('ann')).toEqual({ 'MEMORY.md': `${facts(42)}- [New](new.md)\n`, 'new.md': 'New.\n' });
});

it.each([
  ['send', 13],
  ['restore', 43],
] as const)(
  'asks about many deletions, also after a sync offline, and takes the answer %s',
  async (deletions, count) => {
    const { one, two, remote } = await pair({ 'MEMORY.md': facts(42) });
    two.save('ann', { 'MEMORY.md': `${facts(12)}- New.\n` });
    await expect(two.sync({ remote: `${remote}-offline` })).rejects.toMatchObject({ code: 'remote-failed' });
    await expect(two.sync()).rejects.toMatchObject({
      code: 'needs-answer',
      message: expect.stringContaining("30 of ann's 43 memories"),
      nextStep: expect.stringContaining('--deletions'),
    });
    await one.sync();
    expect(countOn(one)).toBe(42);

    await two.sync({ deletions });
    await one.sync();
    expect([countOn(one), countOn(two)]).toEqual([count, count]);
  },
);

it.each([
  ['lines of the index', { 'MEMORY.md': facts(12) }],
  [
    'topic files',
    {
      'MEMORY.md': numbered(12, (number) => `- [Fact](${number}.md)`),
      ...Object.fromEntries(
        facts(12)
          .split(/(?<=\n)/)
          .map((line) => [`${line.match(/\d+/)}.md`, `---\ntype: project\n---\n${line.slice(2)}`]),
      ),
    },
  ],
])(
  'asks about %s that were put in one topic file, only if some are missing or unlinked',
  async (_, files) => {
    const { one, two, meet } = await pair(files);
    two.save('ann', Object.fromEntries(Object.keys(files).map((name) => [name, null])));
    const refiled = { 'MEMORY.md': '- [All](all.md)\n', 'all.md': `# All\n\n${facts(12)}` };
    two.save('ann', { ...refiled, 'all.md': facts(2) });
    expect((await planSync(two.fleet(), { deletions: 'restore' })).incoming.length).toBeGreaterThanOrEqual(
      10,
    );
    two.save('ann', { ...refiled, 'MEMORY.md': '- New.\n' });
    expect((await planSync(two.fleet(), { deletions: 'restore' })).incoming.length).toBeGreaterThanOrEqual(
      12,
    );
    two.save('ann', refiled);
    await meet();
    expect(one.filesOf('ann')).toEqual(refiled);
  },
);

it('does not bring back a forgotten memory that a store which no agent has holds too', async () => {
  const { one } = await pair();
  one.save('bob', { 'MEMORY.md': '- [A](a.md) — one\n', 'a.md': 'A.\n' });
  await apply(one, planMove(one.fleet(), 'b.md', { to: 'bob' }));
  await apply(one, planForget(one.fleet(), 'a.md', { stores: ['ann'] }));
  one.write({ 'agents/bob/.claude/settings.json': { autoMemoryDirectory: '~/.claude/memfleet/p/other' } });
  await expect(one.sync()).rejects.toMatchObject({ message: expect.stringMatching(/^1 of .*"B — two"$/) });
  await one.sync({ deletions: 'restore' });
  expect(one.filesOf('ann')).toEqual({ 'MEMORY.md': '- [B](b.md) — two\n- Plain.\n', 'b.md': 'B.\n' });
});

it('does not take one command for the cause of all deletions', async () => {
  const { one, two, meet } = await pair({ 'MEMORY.md': `${facts(42)}- Moved.\n` });
  await apply(two, planMove(two.fleet(), 'Moved.', { to: 'bob' }));
  two.save('ann', { '.': null });
  await meet();
  expect([one.filesOf('ann'), one.filesOf('bob')]).toEqual([
    { 'MEMORY.md': facts(42) },
    { 'MEMORY.md': '- Moved.\n' },
  ]);
});

it.each([false, true])(
  'restores the newest text although its clock was slow, with the deletion synced: %s',
  async (isSynced) => {
    const { two } = await pair();
    const now = Date.now;
    vi.spyOn(Date, 'now').mockImplementation(() => now() - 2 * 3_600_000);
    two.save('ann', { 'a.md': 'Newer.\n' });
    await two.sync();
    two.save('ann', { 'a.md': null });
    if (isSynced) await two.sync();
    await restore(two, 'a.md');
    expect(two.filesOf('ann')['a.md']).toBe('Newer.\n');
  },
);

it('restores the text that a merge made', async () => {
  const { one, two, meet } = await pair({ ...START, 'a.md': 'One.\n\nTwo.\n' });
  one.save('ann', { 'a.md': 'First.\n\nTwo.\n' });
  two.save('ann', { 'a.md': 'One.\n\nSecond.\n' });
  await meet();
  two.save('ann', { 'a.md': null });
  await restore(two, 'a.md');
  expect(two.filesOf('ann')['a.md']).toBe('First.\n\nSecond.\n');
});

it('restores what an undone sync had brought, be it new or a correction', async () => {
  const index = '- [A](a.md) — one\n- Deploy on Mondays.\n';
  const { one, two } = await pair({ 'MEMORY.md': index, 'a.md': 'A.\n' });
  one.save('ann', {
    'MEMORY.md': '- [A](a.md) — won\n- Deploy on Fridays.\n- [C](c.md)\n',
    'a.md': 'New.\n',
    'c.md': 'C.\n',
  });
  await one.sync();
  await two.sync();
  await applyUndo(planUndo(two.repo, two.environment.stateDir) as UndoPlan, two.environment);
  await restore(two, 'c.md');
  expect(two.filesOf('ann')).toEqual({
    'MEMORY.md': `- [C](c.md)\n${index}`,
    'a.md': 'A.\n',
    'c.md': 'C.\n',
  });
  await restore(two, '*');
  const sorted = (machine: Machine) => Object.values(machine.filesOf('ann')).join('').split('\n').sort();
  expect(sorted(two)).toEqual(sorted(one));
  expect((await two.sync()).conflicts).toEqual([]);
});
