import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { expect } from 'vitest';
import type { FlagCase, Trial } from '../trial.ts';

function git(trial: Trial, ...args: string[]): void {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  execFileSync('git', [...identity, ...args], {
    cwd: trial.path('.'),
    env: { HOME: trial.path('~'), PATH: process.env.PATH },
    stdio: 'pipe',
  });
}

/** A worktree in which ann has no store of her own, and so reads the root's. */
function addUnsplitWorktree(trial: Trial): void {
  git(trial, 'init');
  git(trial, 'add', '--all');
  git(trial, 'commit', '-m', 'Work');
  git(trial, 'worktree', 'add', '../side');
  rmSync(trial.path('../side/agents/ann/.claude'), { recursive: true, force: true });
}

const goesOn =
  (...args: string[]): FlagCase =>
  async (trial) => {
    addUnsplitWorktree(trial);
    expect(await trial.run(...args, '--yes')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/in the checkout \S*side would (lose|gain) .*--only-here/s),
    });
    await trial.apply(...args, '--only-here');
  };

export const CHECKOUTS: Record<string, FlagCase> = {
  'memory move --only-here': goesOn(),
  'memory share --only-here': goesOn(),
  'agent retire --only-here': goesOn('--to', 'repo'),

  async 'split --only-here'(trial) {
    addUnsplitWorktree(trial);
    await trial.apply('--assign', 'deploys.md=ann');
    expect(trial.read('$MEMORY/deploys.md')).toBe('Deploy on Mondays.\n');
    await trial.apply('--only-here');
    expect(trial.read('$MEMORY/deploys.md')).toBe('');
  },

  async 'sync --only-here'(trial) {
    git(trial, 'init', '--bare', '../memories.git');
    const remote = ['--remote', '../memories.git', '--fleet', 'studio'];
    trial.write({ '$MEMORY/MEMORY.md': '- Of the root.\n' });
    await trial.apply(...remote);
    rmSync(trial.path('$MEMORY'), { recursive: true });
    await goesOn(...remote)(trial);
    expect(trial.read('$MEMORY/MEMORY.md')).toBe('- Of the root.\n');
  },

  async '--former-store'(trial) {
    await trial.apply('--assign', 'deploys.md=bob');
    const settings = 'agents/bob/.claude/settings.json';
    const store = JSON.parse(trial.read(settings)).autoMemoryDirectory;
    rmSync(trial.path(settings));
    expect(await trial.run('--yes')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--former-store'),
    });
    await trial.apply('--former-store', `${store}=bob`);
    expect(await trial.context('bob')).toContain('on Mondays');
  },
};
