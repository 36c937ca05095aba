import { rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { applySync, logMemories, planSync, syncDirOf } from '@memfleet/sync';
import { type Machine, syncedProject } from '@memfleet/sync/testing';
import { describe, expect, it } from 'vitest';

import { memfleet } from '../support/cli.ts';

const KEY = ['sk', 'live', 'aB3xY9kLm2Qr7Tz5Vw8Nd4Hc'].join('_');
const STARS = '*'.repeat(KEY.length);
const START = {
  'MEMORY.md': '- [A](a.md) — one\n- [B](b.md) — two\n- Deploy with the staging account.\n- Use tabs.\n',
  'a.md': 'A.\n',
  'b.md': 'B.\n',
};
const WITH_KEY = {
  'MEMORY.md': `${START['MEMORY.md']}- [Billing](billing.md) — how to charge\n- Refund with ${KEY}\n`,
  'billing.md': `Charge on Mondays, with ${KEY}.\n`,
};

async function pair() {
  const project = syncedProject();
  const { git, remote } = project;
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  one.save('root', START);
  await one.sync();
  await two.sync();
  const hasKey = (dir: string, ...args: string[]) =>
    git(dir, ...args)
      .replaceAll('\0', '')
      .includes(KEY);

  return {
    ...project,
    one,
    two,
    /** As a release did whose rules lacked that key. Both machines then take it in. */
    async pushUnchecked(files: Record<string, string | Uint8Array>) {
      const clone = join(project.origin.dir, 'clone');
      const branch = git(remote, 'for-each-ref', '--format=%(refname:short)');
      git(project.origin.dir, 'clone', '--branch', branch, remote, clone);
      for (const [name, content] of Object.entries(files)) writeFileSync(join(clone, 'root', name), content);
      git(clone, 'add', '--all');
      git(clone, 'commit', '--message', 'Record memories');
      git(clone, 'push');
      await one.sync();
      await two.sync();
    },
    remoteHasKey: () => hasKey(remote, 'log', '--all', '--patch', '--text', '-m'),
    historyHasKey: (machine: Machine) =>
      hasKey(join(syncDirOf(machine.fleet()), 'history.git'), 'cat-file', '--batch-all-objects', '--batch'),
    purge: () => one.sync({ remote, purge: true }),
  };
}

it.each([
  ['oauth2', ['glpat', 'aB3xY9kLm2Qr7Tz5Vw8N'].join('-')],
  ['dana', 'plainword'],
])('masks the password of %s in the URL of the remote', async (user, password) => {
  const { machine, git, remote } = syncedProject();
  const one = machine('one');
  one.save('root', START);
  const url = `https://${user}:${password}@git.invalid/memories.git`;
  git(one.repo, 'config', '--file', one.path('~/.gitconfig'), `url.${remote}.insteadOf`, url);
  for (const flags of [[], ['--format', 'json'], ['--yes']]) {
    const { stdout, stderr } = await memfleet(one, ['sync', ...flags], {
      variables: { MEMFLEET_REMOTE: url },
    });
    expect(stdout).toContain('/memories.git');
    expect(stdout + stderr).not.toContain(password);
  }
  expect(git(remote, 'log', '--all', '--patch')).toContain('Use tabs.');
});

describe('a credential that is added to an entry', () => {
  const edit = (from: string, to: string) => ({ 'MEMORY.md': START['MEMORY.md'].replace(from, to) });

  it.each([
    ['after its link', edit('— one', `— now ${KEY}`)],
    ['at its end', edit('account.', `account, whose key is ${KEY}.`)],
    ['in place of its words', edit('Deploy with the staging account.', KEY)],
    [
      'as it moves',
      { 'MEMORY.md': `- Use tabs, and ${KEY}\n${START['MEMORY.md'].replace('- Use tabs.\n', '')}` },
    ],
    ['in a new file', { ...edit('Use tabs.', '[Tabs](tabs.md) — use tabs'), 'tabs.md': KEY }],
    ['as its file is renamed', { ...edit('(a.md)', '(c.md)'), 'a.md': null, 'c.md': `A. ${KEY}` }],
  ])('%s leaves the other machine the earlier text', async (_, files) => {
    const { one, two, remoteHasKey } = await pair();
    one.save('root', files);
    const saved = one.filesOf('root');
    await one.sync();
    await two.sync();
    const sorted = (own: Record<string, string>) => ({
      ...own,
      'MEMORY.md': own['MEMORY.md']?.split('\n').sort(),
    });
    expect(sorted(two.filesOf('root'))).toEqual(sorted(START));
    expect((await one.sync()).isUpToDate).toBe(true);
    expect(one.filesOf('root')).toEqual(saved);
    expect(remoteHasKey()).toBe(false);
  });

  it('holds back no other edit, and the entry follows once the credential is out', async () => {
    const { one, two } = await pair();
    const index = (deploy: string) =>
      `- [A](a.md) — one\r\n- Use tabs, always.\r\n- Deploy with ${deploy}.\r\n`;
    one.save('root', { 'MEMORY.md': index(`the staging account ${KEY}`), 'b.md': null });
    await one.sync();
    await two.sync();
    expect(two.filesOf('root')).toEqual({ 'MEMORY.md': index('the staging account'), 'a.md': 'A.\n' });
    one.save('root', { 'MEMORY.md': index('the key in the vault') });
    expect((await one.sync()).heldBack).toEqual([]);
    await two.sync();
    expect(two.filesOf('root')['MEMORY.md']).toBe(index('the key in the vault'));
  });
});

describe('a key that was pushed', () => {
  it('is purged, and a machine that has the old history and memories of its own loses none', async () => {
    const { one, two, pushUnchecked, purge, remoteHasKey, historyHasKey } = await pair();
    await pushUnchecked(WITH_KEY);
    two.save('root', { 'a.md': 'A, as two pushed it.\n' });
    await two.sync();
    one.save('root', {
      'MEMORY.md': WITH_KEY['MEMORY.md'].replace(/- Refund.*\n/, ''),
      'billing.md': 'Charge on Mondays.\n',
    });
    await one.sync();
    two.save('root', { 'b.md': 'B, as two saved it.\n' });
    expect([remoteHasKey(), historyHasKey(one), historyHasKey(two)]).toEqual([true, true, true]);
    const log = await logMemories(one.fleet());

    const plan = await purge();
    expect(plan.summary.join('\n')).toMatch(/2 versions.*MEMORY\.md.*billing\.md.*\nReplace the branch/);
    expect(plan.notes.at(-1)?.message).toContain('Revoke');
    expect([remoteHasKey(), historyHasKey(one)]).toEqual([false, false]);
    expect(await logMemories(one.fleet())).toEqual(JSON.parse(JSON.stringify(log).replaceAll(KEY, STARS)));

    expect((await two.sync()).conflicts).toEqual([]);
    await one.sync();
    expect([remoteHasKey(), historyHasKey(one), historyHasKey(two)]).toEqual([false, false, false]);
    for (const machine of [one, two])
      expect(machine.filesOf('root')).toEqual({
        'MEMORY.md': `${START['MEMORY.md']}- [Billing](billing.md) — how to charge\n`,
        'a.md': 'A, as two pushed it.\n',
        'b.md': 'B, as two saved it.\n',
        'billing.md': 'Charge on Mondays.\n',
      });
    expect((await purge()).isUpToDate).toBe(true);
  });

  it('stays on the disks that have it, and a new machine gets the rest of its memory', async () => {
    const { one, two, machine, pushUnchecked, purge, remoteHasKey } = await pair();
    await pushUnchecked(WITH_KEY);
    await purge();
    two.save('root', { 'MEMORY.md': `- First.\n${WITH_KEY['MEMORY.md']}` });
    expect((await two.sync()).heldBack).toHaveLength(2);
    await one.sync();
    const all = { ...START, ...WITH_KEY, 'MEMORY.md': `- First.\n${WITH_KEY['MEMORY.md']}` };
    expect([one.filesOf('root'), two.filesOf('root')]).toEqual([all, all]);
    const three = machine('three');
    await three.sync();
    expect(three.filesOf('root')).toEqual(JSON.parse(JSON.stringify(all).replaceAll(KEY, STARS)));
    expect(remoteHasKey()).toBe(false);
  });

  it('is not said to be held back by the sync that takes it off the disk', async () => {
    const { one, two, pushUnchecked, purge } = await pair();
    await pushUnchecked(WITH_KEY);
    await purge();
    expect((await two.sync()).heldBack).toHaveLength(2);
    one.save('root', { 'billing.md': 'Charge on Mondays.\n' });
    expect((await one.sync()).heldBack).toEqual([join(one.dirOf('root'), 'MEMORY.md')]);
    expect((await two.sync()).heldBack).toEqual([join(two.dirOf('root'), 'MEMORY.md')]);
    expect(two.filesOf('root')['billing.md']).toBe('Charge on Mondays.\n');
  });

  it('stays on the other machine when an index that has it is edited', async () => {
    const { one, two, pushUnchecked } = await pair();
    await pushUnchecked(WITH_KEY);
    one.save('root', { 'MEMORY.md': `- First.\n${WITH_KEY['MEMORY.md']}` });
    await one.sync();
    await two.sync();
    expect(two.filesOf('root')['MEMORY.md']).toBe(`- First.\n${WITH_KEY['MEMORY.md']}`);
  });

  it('reaches no remote that is made anew, in any encoding, with no purge asked for', async () => {
    const { one, two, git, remote, pushUnchecked, remoteHasKey } = await pair();
    await pushUnchecked({
      ...WITH_KEY,
      'wide.md': Buffer.from(`\uFEFFKey: ${KEY}\r\n`, 'utf16le'),
      'latin.md': Buffer.from(`Clé: ${KEY}\n`, 'latin1'),
    });
    one.save('root', { ...START, 'billing.md': null, 'wide.md': null, 'latin.md': null });
    await one.sync();
    rmSync(remote, { recursive: true });
    git(dirname(remote), 'init', '--bare', remote);
    for (const machine of [two, one, two]) {
      await machine.sync();
      expect(remoteHasKey()).toBe(false);
    }
    expect([one.filesOf('root'), two.filesOf('root')]).toEqual([START, START]);
  });

  it("is purged from a file's name, and that file is held back from then on", async () => {
    const { one, two, pushUnchecked, purge, remoteHasKey } = await pair();
    await pushUnchecked({ [`${KEY}.md`]: 'Plain.\n' });
    expect(remoteHasKey()).toBe(true);
    await purge();
    for (const machine of [two, one]) {
      expect((await machine.sync()).heldBack).toHaveLength(1);
      expect(machine.filesOf('root')).toEqual({ ...START, [`${KEY}.md`]: 'Plain.\n' });
    }
    expect(remoteHasKey()).toBe(false);
  });

  it('is purged by a machine that has never synced', async () => {
    const { machine, remote, pushUnchecked, remoteHasKey, historyHasKey } = await pair();
    await pushUnchecked(WITH_KEY);
    const three = machine('three');
    await three.sync({ remote, purge: true });
    expect([remoteHasKey(), historyHasKey(three)]).toEqual([false, false]);
  });

  it('is not purged over a push that came after the plan', async () => {
    const { one, two, remote, pushUnchecked, purge } = await pair();
    await pushUnchecked(WITH_KEY);
    const plan = await planSync(one.fleet(), { remote, purge: true });
    two.save('root', { 'a.md': 'Newer.\n' });
    await two.sync();
    await expect(applySync(plan)).rejects.toMatchObject({ code: 'changed-meanwhile' });
    await purge();
    expect(one.filesOf('root')['a.md']).toBe('Newer.\n');
  });

  it('is left as it is, with a way on, where the remote refuses or is out of reach', async () => {
    const { one, git, remote, pushUnchecked, purge, historyHasKey } = await pair();
    await pushUnchecked(WITH_KEY);
    git(remote, 'config', 'receive.denyNonFastForwards', 'true');
    await expect(purge()).rejects.toMatchObject({
      code: 'remote-failed',
      nextStep: expect.stringContaining('Allow forced pushes'),
    });
    await expect(one.sync({ remote: `${remote}-gone`, purge: true })).rejects.toMatchObject({
      code: 'remote-failed',
    });
    expect([historyHasKey(one), (await one.sync()).isUpToDate]).toEqual([true, true]);
  });
});
