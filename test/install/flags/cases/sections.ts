import { expect } from 'vitest';
import { OVER_BUDGET, RULE } from '../fleet.ts';
import type { FlagCase, Trial } from '../trial.ts';

const [CONVENTION, EXAMPLE] = ['Conventions, note 7,', 'Examples, note 7,'];

/** After these arguments, which of Bob's two sections his main thread has, and which his subagents. */
const leaves =
  (args: string[], main: string[], subagent: string[]): FlagCase =>
  async (trial) => {
    trial.write(OVER_BUDGET);
    await trial.apply(...args);
    await expectGiven(trial, main, subagent);
  };

async function expectGiven(trial: Trial, main: string[], subagent: string[]): Promise<void> {
  const texts = [await trial.context('bob'), await trial.context('bob', 'subagent')];
  expect(texts.map((text) => [CONVENTION, EXAMPLE].filter((note) => text.includes(note)))).toEqual([
    main,
    subagent,
  ]);
  expect(texts[1]).toContain(RULE);
}

const BOTH = [CONVENTION, EXAMPLE];

export const SECTIONS: Record<string, FlagCase> = {
  '--slim': leaves(['--slim'], BOTH, [CONVENTION]),
  '--on-demand': leaves(['--on-demand'], [CONVENTION], [CONVENTION]),
  '--to': leaves(['--to', 'agents/bob/CLAUDE.md#Conventions=demand'], [EXAMPLE], [EXAMPLE]),
  'slim --keep': leaves(['--keep', 'Examples'], BOTH, [EXAMPLE]),
  'slim --budget': leaves(['--budget', '2000'], BOTH, []),

  async '--omit'(trial) {
    trial.write(OVER_BUDGET);
    await trial.apply('--omit', 'scout');
    const { stdout } = await trial.other('report', '--agent', 'bob', '--subagent', 'scout');
    expect(stdout).toContain(RULE);
    expect(stdout).not.toContain(CONVENTION);
  },

  async '--via'(trial) {
    await trial.apply('--via', 'style');
    expect(trial.read('agents/bob/.claude/output-styles/main-agent-bob.md')).toMatch(
      /You are Bob\.|Examples, note/,
    );
    expect(trial.read('agents/bob/.claude/memfleet/hook.cjs')).toBe('');
  },

  async 'slim --plan-out'(trial) {
    await trial.run('--plan-out', 'plan.json');
    expect(JSON.parse(trial.read('plan.json')).sections).toContainEqual(
      expect.objectContaining({ id: 'agents/bob/CLAUDE.md#Examples', place: 'main' }),
    );
  },

  async 'slim --plan'(trial) {
    trial.write({
      'plan.json': { version: 1, sections: [{ id: 'agents/bob/CLAUDE.md#Conventions', place: 'main' }] },
    });
    await trial.apply('--plan', 'plan.json');
    await expectGiven(trial, BOTH, [EXAMPLE]);
  },

  async '--sections'(trial) {
    trial.write(OVER_BUDGET);
    expect((await trial.run('--sections')).stdout).toMatch(/6,\d{3} +keep +Examples +lookup material/);
  },
};
