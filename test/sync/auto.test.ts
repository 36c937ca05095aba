import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readStatus, syncDirOf } from '@memfleet/sync';
import { type Machine, syncedProject } from '@memfleet/sync/testing';
import { expect, it, vi } from 'vitest';
import { json, succeed } from '../support/cli.ts';
import { act } from '../support/client.ts';
import { CLIENT } from '../support/programs.ts';

const PATIENCE = { timeout: 30_000, interval: 100 };
const statusOf = ({ repo, environment }: Machine) => readStatus(syncDirOf({ root: repo, environment }));
const ANN = { dir: 'agents/ann' };

async function automatic() {
  const project = syncedProject();
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  await succeed(one, ['sync', '--remote', project.remote, '--auto', '--yes']);
  return { ...project, one, two };
}

it('takes in at the start of a session and pushes at its end, to the remembered remote alone', async () => {
  const { one, two, git, origin } = await automatic();
  expect(git(one.repo, 'status', '--short')).toBe('');
  expect(await succeed(one, ['sync', '--auto'])).toContain('Nothing to change.');
  two.save('bob', { 'MEMORY.md': '- Of two.\n' });
  await two.sync();
  const decoy = join(origin.dir, 'decoy.git');
  git(origin.dir, 'init', '--bare', decoy);
  one.write({
    'agents/ann/.claude/settings.json': {
      autoMemoryDirectory: '~/.claude/memfleet/p/ann',
      env: { MEMFLEET_REMOTE: decoy },
    },
  });

  await act(one, ANN, [
    { name: 'Write', input: { file_path: join(one.dirOf('ann'), 'MEMORY.md'), content: '- Of one.\n' } },
  ]);
  await vi.waitFor(async () => {
    await two.sync();
    expect([two.filesOf('ann'), one.filesOf('bob')]).toEqual([
      { 'MEMORY.md': '- Of one.\n' },
      { 'MEMORY.md': '- Of two.\n' },
    ]);
    expect(statusOf(one).triedAt).toBeUndefined();
  }, PATIENCE);
  expect(git(decoy, 'for-each-ref')).toBe('');

  expect(await json(one, ['lint'])).toMatchObject({ findings: [] });
  await succeed(one, ['sync', '--no-auto', '--yes']);
  expect(readFileSync(one.path('.claude/settings.local.json'), 'utf8')).not.toContain('memfleet');
});

it('lets a session end while the remote still keeps the sync waiting', async () => {
  const { one, remote } = await automatic();
  const gate = join(remote, 'open');
  writeFileSync(
    join(remote, 'hooks/pre-receive'),
    `#!/bin/sh\nn=0; while [ ! -e '${gate}' ] && [ $((n += 1)) -lt 400 ]; do sleep 0.1; done\n`,
    { mode: 0o755 },
  );
  one.save('ann', { 'MEMORY.md': '- Of one.\n' });
  const { syncedAt } = statusOf(one);
  expect((await act(one, ANN, [])).text).toContain('Of one.');
  expect(statusOf(one).syncedAt).toBe(syncedAt);
  writeFileSync(gate, '');
  await vi.waitFor(() => expect(statusOf(one).syncedAt).toBeGreaterThan(syncedAt), PATIENCE);
});

it('says nothing in a session when the remote is gone, still records, and has lint report it', async () => {
  const { one, remote } = await automatic();
  renameSync(remote, `${remote}-away`);
  one.save('ann', { 'MEMORY.md': '- Of one.\n' });
  expect((await act(one, ANN, [])).text).not.toMatch(/ls-remote|SessionStart.*hook/);
  await vi.waitFor(() => expect(statusOf(one).failure).toContain('git ls-remote failed'), PATIENCE);
  expect((await json(one, ['lint'])).findings).toMatchObject([{ rule: 'sync-behind' }]);
  expect((await json(one, ['memory', 'log'])).events).toMatchObject([{ title: 'Of one.' }]);
});

it('does not sync in a probe', async () => {
  const { one } = await automatic();
  const before = statusOf(one);
  await succeed(one, ['probe', '--yes', '--agent', 'ann', '--claude', CLIENT]);
  expect(statusOf(one)).toEqual(before);
});
