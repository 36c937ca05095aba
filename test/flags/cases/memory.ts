import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDemo } from '@memfleet/sandbox/demo';
import { expect } from 'vitest';
import type { FlagCase, Trial } from '../trial.ts';

async function storeOf(trial: Trial, agent: string): Promise<string> {
  const { stdout } = await trial.other('report', '--agent', agent, '--format', 'json');
  return JSON.parse(stdout).agents[0].memoryDir;
}

const OTHER_STORES = {
  '~/old/MEMORY.md': '- [Keys](keys.md) — under the mat\n',
  '~/old/keys.md': 'Under the mat.\n',
  '~/older/MEMORY.md': '- [Van](van.md) — is blue\n',
  '~/older/van.md': 'The van is blue.\n',
};

const ONE_STORE_TWICE = {
  '~/.claude/memfleet/p/eve/MEMORY.md': '- The keys are under the mat.\n',
  'agents/ann/.claude/settings.json': { autoMemoryDirectory: '~/.claude/memfleet/p/eve' },
  'agents/bob/.claude/settings.json': { autoMemoryDirectory: '~/.claude/memfleet/p/eve' },
};

const unowned = ({ memories }: { memories: { owners: string[] }[] }) =>
  memories.filter(({ owners }) => owners.length === 0).length;

export const MEMORY: Record<string, FlagCase> = {
  async '--assign'(trial) {
    await trial.apply('--assign', 'deploys*=bob', '--assign', 'invoices*=ann');
    const bob = await trial.context('bob');
    expect(bob).toContain('on Mondays');
    expect(bob).not.toContain('in euros');
  },

  async '--plan-out'(trial) {
    await trial.run('--plan-out', '../owners.json');
    expect(JSON.parse(trial.read('../owners.json')).memories).toMatchObject([
      { id: 'deploys.md' },
      { id: 'invoices.md' },
    ]);
  },

  async '--plan'(trial) {
    const memories = [{ store: trial.path('$MEMORY'), id: 'invoices.md', owner: 'bob' }];
    trial.write({ '../owners.json': { version: 1, memories } });
    await trial.apply('--plan', '../owners.json');
    expect(await trial.context('bob')).toContain('in euros');
  },

  async '--accept-suggestions'(trial) {
    trial.startFrom(createDemo({ personaChars: 1_000 }));
    expect(unowned(await trial.json('--accept-suggestions'))).toBeLessThan(unowned(await trial.json()));
  },

  async '--unassigned'(trial) {
    await trial.apply('--unassigned', 'bob');
    expect(await trial.context('bob')).toMatch(/on Mondays.*in euros/s);
  },

  async '--from'(trial) {
    trial.write(OTHER_STORES);
    await trial.apply('--from', '~/old', '--from', '~/older', '--assign', '{keys,van}.md=bob');
    const bob = await trial.context('bob');
    expect(bob).toContain('under the mat');
    expect(bob).toContain('is blue');
    expect(trial.read('~/old/keys.md')).not.toBe('');
  },

  async '--empty-from'(trial) {
    trial.write(OTHER_STORES);
    await trial.apply('--from', '~/old', '--empty-from', '--assign', 'keys.md=bob');
    expect(await trial.context('bob')).toContain('under the mat');
    expect(trial.read('~/old/keys.md')).toBe('');
  },

  async '--keep-store'(trial) {
    trial.write(ONE_STORE_TWICE);
    await trial.apply('--keep-store', 'bob');
    expect(await trial.context('bob')).toContain('under the mat');
    expect(await trial.context('ann')).not.toContain('under the mat');
  },

  async '--new-store'(trial) {
    trial.write(ONE_STORE_TWICE);
    await trial.apply('--new-store', 'bob');
    expect(await trial.context('ann')).toContain('under the mat');
    expect(await trial.context('bob')).not.toContain('under the mat');
  },

  async '--merge-subagent'(trial) {
    trial.write({
      '.claude/agents/critic.md': '---\nname: critic\ndescription: Reviews.\nmemory: local\n---\n',
      '.claude/agent-memory-local/critic/MEMORY.md': '- One\n',
      'agents/bob/.claude/agent-memory-local/critic/MEMORY.md': '- Two\n',
    });
    await trial.apply('--merge-subagent', 'critic');
    expect(trial.read('~/.claude/agent-memory/critic/MEMORY.md')).toBe('- One\n- Two\n');
    expect(trial.read('.claude/agents/critic.md')).toContain('memory: user\n');
  },

  async '--compact'(trial) {
    const lines = Array.from({ length: 230 }, (_, index) => `- Fact number ${index}\n`);
    trial.write({ '$MEMORY/MEMORY.md': lines.join('') });
    await trial.apply('--unassigned', 'bob', '--compact');
    const bob = await trial.context('bob');
    expect(bob).toContain('Fact number 229');
    expect(bob).not.toContain('CUT');
  },

  async '--main-only'(trial) {
    await trial.apply('--unassigned', 'bob', '--main-only');
    expect(await trial.context('bob')).toContain('on Mondays');
    expect(await trial.context('bob', 'subagent')).not.toContain('on Mondays');
  },

  async '--memory-root'(trial) {
    await trial.apply('--memory-root', '~/stores');
    expect(await storeOf(trial, 'ann')).toContain(trial.path('~/stores/'));
  },

  async '--local'(trial) {
    await trial.apply('--local');
    expect(trial.read('agents/bob/.claude/settings.local.json')).toContain('autoMemoryDirectory');
    expect(trial.read('agents/bob/.claude/settings.json')).not.toContain('autoMemoryDirectory');
  },

  async '--merge-back'(trial) {
    await trial.prepare();
    const store = await storeOf(trial, 'bob');
    writeFileSync(join(store, 'lunch.md'), 'Lunch is at noon.\n');
    appendFileSync(join(store, 'MEMORY.md'), '- [Lunch](lunch.md) — at noon\n');
    await trial.apply('--merge-back');
    expect(trial.read('$MEMORY/MEMORY.md')).toContain('(lunch.md)');
    expect(trial.read('$MEMORY/lunch.md')).toBe('Lunch is at noon.\n');
  },
};
