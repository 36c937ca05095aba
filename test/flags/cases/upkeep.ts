import { createSandbox } from '@memfleet/sandbox';
import { expect } from 'vitest';
import type { FlagCase } from '../trial.ts';

const each = (commands: string[], flag: string, check: FlagCase) =>
  Object.fromEntries(commands.map((command) => [`${command} ${flag}`, check]));

const READING = ['memory list', 'memory browse', 'memory search'];
const CHANGING = [
  'memory move',
  'memory share',
  'memory pin',
  'memory tidy',
  'memory restore',
  'memory forget',
  'memory edit',
];

const DEMO_OPERANDS: Record<string, string[]> = {
  'memory search': ['cohort'],
  'memory move': ['deploy-*', '--to', 'atlas'],
  'memory share': ['deploy-*'],
  'memory pin': ['cohort-*'],
  'memory forget': ['deploy-*'],
  'memory edit': ['deploy-pipeline-14.md'],
  'memory recall': ['--auto'],
  'memory tidy': [],
  'memory log': [],
  'memory restore': ['deploy-*'],
  sync: [],
  'agent add': ['scribe', '--like', 'atlas'],
  'agent rename': ['atlas', 'scribe'],
  'agent retire': ['atlas'],
};

export const UPKEEP: Record<string, FlagCase> = {
  ...each(Object.keys(DEMO_OPERANDS), '--demo', async (trial) => {
    trial.startFrom(createSandbox());
    const { code, stdout } = await trial.run(...(DEMO_OPERANDS[trial.command] ?? []), '--demo');
    expect({ code, stdout }).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/atlas|studio's index|of forge|forge's store|Record 3\d\d changes/),
    });
  }),

  ...each(READING, '--format', async (trial) => {
    const { memories, hits = memories } = await trial.json();
    expect(hits).toContainEqual(expect.objectContaining({ store: 'bob', id: 'deploy-bob.md', loads: true }));
  }),

  ...each(READING, '--agent', async (trial) => {
    const { stdout } = await trial.run('--agent', 'bob');
    expect([stdout.includes('of bob'), stdout.includes('of ann')]).toEqual([true, false]);
  }),

  ...each(CHANGING, '--agent', async (trial) => {
    const paths = JSON.stringify((await trial.apply('--agent', 'bob')).changes);
    expect([paths.includes('/stores/bob/'), paths.includes('/stores/ann/')]).toEqual([true, false]);
  }),

  ...each(['agent add', 'agent retire'], '--diff', async (trial) => {
    expect((await trial.run('--diff')).stdout).toMatch(/^\+# cat$|^moved .*CLAUDE\.md/m);
  }),

  async 'memory recall --format'(trial) {
    expect(await trial.json()).toMatchObject({ command: 'memory recall --auto', applied: false });
  },

  async 'memory recall --auto'(trial) {
    trial.given.push('--auto');
    await trial.apply();
    expect(trial.read('agents/ann/.claude/settings.local.json')).toContain('recall.cjs');
  },

  async 'memory recall --no-auto'(trial) {
    await trial.apply();
    trial.given.push('--no-auto');
    await trial.other('memory', 'recall', '--no-auto', '--yes');
    expect(trial.read('agents/ann/.claude/settings.local.json')).not.toContain('recall');
  },

  async 'memory recall --agent'(trial) {
    trial.write({ '~/stores/bob/van.md': 'The van takes diesel.\n' });
    trial.given.push('--agent');
    const given = async (name: string) =>
      (await trial.other('memory', 'recall', 'van', 'diesel', '--agent', name)).stdout;
    expect([await given('bob'), await given('ann')]).toEqual([
      expect.stringContaining('takes diesel'),
      expect.stringContaining('nothing'),
    ]);
  },

  async '--limit'(trial) {
    expect(await trial.json('--limit', '1')).toMatchObject({ total: 2, hits: [{}] });
  },

  async 'memory move --to'(trial) {
    trial.given.push('--to');
    await trial.apply();
    expect(await trial.context('repo')).toMatch(/Deploys of ann.*Deploys of bob/s);
  },

  async '--team'(trial) {
    await trial.apply('--team');
    expect(trial.read('.claude/memory/deploy-ann.md')).toBe('ann deploys on Mondays.\n');
    expect(await trial.context('bob')).toContain('Deploys of ann');
  },

  async '--remove'(trial) {
    await trial.apply();
    expect(trial.read('~/stores/bob/MEMORY.md')).toContain('(pinned)');
    await trial.apply('--remove');
    expect(trial.read('~/stores/bob/MEMORY.md')).not.toContain('(pinned)');
  },

  async 'memory tidy --plan-out'(trial) {
    await trial.run('--plan-out', '../doubts.json');
    expect(JSON.parse(trial.read('../doubts.json')).doubts).toMatchObject(
      ['ann', 'bob'].flatMap((store) =>
        ['conflict', 'in-two-stores', 'in-two-stores'].map((kind) => ({ store, kind })),
      ),
    );
  },

  async 'memory tidy --plan'(trial) {
    await trial.run('--plan-out', '../doubts.json');
    trial.write({ '../doubts.json': trial.read('../doubts.json').replace('null\n', '"drop"\n') });
    await trial.apply('--plan', '../doubts.json');
    expect(await trial.context('ann')).not.toContain('3 times');
    expect(await trial.context('bob')).toContain('3 times');
  },

  async '--like'(trial) {
    await trial.apply('--like', 'bob');
    expect(await trial.context('cat')).toContain('You are Bob.');
  },

  async 'agent add --memory-root'(trial) {
    await trial.apply('--memory-root', '~/elsewhere');
    expect(trial.read('agents/cat/.claude/settings.json')).toContain('~/elsewhere/cat-');
  },

  async 'agent retire --to'(trial) {
    await trial.apply('--to', 'ann');
    expect(await trial.context('ann')).toContain('Deploys of bob');
  },

  async '--shared'(trial) {
    await trial.apply('--shared');
    expect(await trial.context('bob')).toMatch(/shared-memory.*on Mondays/s);
  },
};
