import { execFileSync } from 'node:child_process';
import { projectKey } from '@memfleet/model/claude-code';
import { expect } from 'vitest';
import type { FlagCase, Trial } from '../trial.ts';

const git = (trial: Trial, ...args: string[]) =>
  execFileSync('git', args, {
    cwd: trial.path('.'),
    env: { HOME: trial.path('~'), PATH: process.env.PATH },
    encoding: 'utf8',
    stdio: 'pipe',
  });

function bareRemote(trial: Trial): string[] {
  git(trial, 'init', '--bare', '../memories.git');
  return ['--remote', '../memories.git', '--fleet', 'studio'];
}

const pushes: FlagCase = async (trial) => {
  await trial.apply(...bareRemote(trial));
  expect(git(trial, '-C', '../memories.git', 'ls-tree', '-r', 'memfleet/studio')).toContain('deploy-bob.md');
  expect(await trial.json()).toMatchObject({ remote: trial.path('../memories.git'), isUpToDate: true });
};

const switchesHooks: FlagCase = async (trial) => {
  await trial.apply('--auto');
  expect(trial.read('agents/bob/.claude/settings.local.json')).toContain('SessionEnd');
  await trial.apply('--no-auto');
  expect(trial.read('agents/bob/.claude/settings.local.json')).not.toContain('SessionEnd');
};

const namesUserStore: FlagCase = async (trial) => {
  trial.write({
    '~/.claude/agents/diary.md': '---\nname: diary\ndescription: Keeps notes.\nmemory: user\n---\n',
    '~/.claude/agent-memory/diary/MEMORY.md': '- Of the diary.\n',
  });
  await trial.apply(...bareRemote(trial), '--user-store', 'diary');
  expect(git(trial, '-C', '../memories.git', 'ls-tree', 'memfleet/studio')).toContain('diary');
  await trial.apply('--no-user-store');
  trial.write({ '~/.claude/agent-memory/diary/MEMORY.md': '- Of the diary.\n- More.\n' });
  expect(await trial.json()).toMatchObject({ isUpToDate: true });
};

const needsYes: FlagCase = async (trial) => {
  const remote = bareRemote(trial);
  const hasHistory = async () =>
    JSON.parse((await trial.other('memory', 'log', '--format', 'json')).stdout).hasHistory;
  for (const flags of [[], ['--dry-run', '--yes']])
    expect((await trial.run(...remote, ...flags)).stdout).toContain('Nothing was changed.');
  expect([await hasHistory(), git(trial, '-C', '../memories.git', 'for-each-ref')]).toEqual([false, '']);
  await trial.run('--yes');
  expect([await hasHistory(), (await trial.json()).remote]).toEqual([true, null]);
};

export const SYNC: Record<string, FlagCase> = {
  async '--all-projects'(trial) {
    const other = trial.path('../other');
    trial.write({
      '../other/.git/HEAD': 'ref: refs/heads/main\n',
      [`$SESSIONS/${projectKey(other)}/memory/MEMORY.md`]: '- Deploy the other.\n',
    });
    const { projects, hits } = await trial.json('--all-projects');
    expect(hits ?? projects).toContainEqual(expect.objectContaining({ root: other }));
  },

  '--remote': pushes,
  '--fleet': pushes,
  '--auto': switchesHooks,
  '--no-auto': switchesHooks,
  '--user-store': namesUserStore,
  '--no-user-store': namesUserStore,
  'sync --yes': needsYes,
  'sync --dry-run': needsYes,

  async 'sync --diff'(trial) {
    await trial.apply(...bareRemote(trial));
    trial.write({ '~/stores/bob/MEMORY.md': '' });
    expect((await trial.run('--diff')).stdout).toContain('+- Use tabs.');
  },

  async '--purge'(trial) {
    const key = ['glpat', 'aB3xY9kLm2Qr7Tz5Vw8N'].join('-');
    const history = () => git(trial, '-C', '../memories.git', 'log', '--patch', 'memfleet/studio');
    await trial.apply(...bareRemote(trial));
    git(trial, 'clone', '--branch', 'memfleet/studio', '../memories.git', '../clone');
    trial.write({ '../clone/root/push.md': `Push with ${key}.\n` });
    const inClone = ['-C', '../clone', '-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    for (const args of [['add', '--all'], ['commit', '--message', 'Record'], ['push']])
      git(trial, ...inClone, ...args);

    const { stdout } = await trial.run('--purge', '--diff');
    expect([stdout.includes('Revoke'), stdout.includes(key), history().includes(key)]).toEqual([
      true,
      false,
      true,
    ]);
    await trial.apply('--purge');
    expect(history()).toContain(`Push with ${'*'.repeat(key.length)}.`);
  },

  async '--deletions'(trial) {
    await trial.apply(...bareRemote(trial));
    trial.write({ '~/stores/bob/MEMORY.md': '' });
    await trial.apply('--deletions', 'send');
    expect(trial.read('~/stores/bob/MEMORY.md')).toBe('');
    expect(await trial.json()).toMatchObject({ isUpToDate: true });
  },

  async '--allow-project-remote'(trial) {
    const remote = bareRemote(trial);
    git(trial, 'remote', 'add', 'origin', '../memories.git');
    expect(await trial.run(...remote, '--yes')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("project's own"),
    });
    await trial.apply(...remote, '--allow-project-remote');
  },

  async 'memory log --format'(trial) {
    expect((await trial.json()).events).toContainEqual(
      expect.objectContaining({ store: 'bob', change: 'came', file: 'deploy-bob.md' }),
    );
  },

  async 'memory log --agent'(trial) {
    const { stdout } = await trial.run('--agent', 'bob');
    expect([stdout.includes('of bob'), stdout.includes('of ann')]).toEqual([true, false]);
  },

  async '--at'(trial) {
    await trial.prepare();
    trial.write({ '~/stores/bob/deploy-bob.md': 'Wrong.\n' });
    expect((await trial.run('--at', '2026-02-30')).code).toBe(2);
    await trial.apply('--at', '2999-01-01');
    expect(trial.read('~/stores/bob/deploy-bob.md')).toBe('bob deploys on Mondays.\n');
  },
};
