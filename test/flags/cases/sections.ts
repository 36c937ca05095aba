import { expect } from 'vitest';
import { OVER_BUDGET, RULE } from '../fleet.ts';
import type { FlagCase, Trial } from '../trial.ts';

const [CONVENTION, TREE, STEERING] = ['Conventions, note 7,', 'src/part-7.ts', 'Delegate each step'];
const ALL = [CONVENTION, TREE, STEERING];

/** After these arguments, which of Bob's sections his main thread has, and which his subagents. */
const leaves =
  (args: string[], main: string[], subagent: string[]): FlagCase =>
  async (trial) => {
    trial.write(OVER_BUDGET);
    await trial.apply(...args);
    await expectGiven(trial, main, subagent);
  };

async function expectGiven(trial: Trial, main: string[], subagent: string[]): Promise<void> {
  const texts = [await trial.context('bob'), await trial.context('bob', 'subagent')];
  expect(texts.map((text) => ALL.filter((note) => text.includes(note)))).toEqual([main, subagent]);
  expect(texts[1]).toContain(RULE);
}

const briefedIn = (trial: Trial) =>
  ['general-purpose', 'scout'].filter((name) =>
    trial.read(`agents/bob/.claude/agents/${name}.md`).includes(RULE),
  );

export const SECTIONS: Record<string, FlagCase> = {
  '--slim': leaves(['--slim'], ALL, [CONVENTION, TREE]),
  '--on-demand': leaves(['--on-demand'], [CONVENTION, STEERING], [CONVENTION, STEERING]),
  '--to': leaves(['--to', 'agents/bob/CLAUDE.md#Conventions=scout'], ALL, [TREE]),
  'slim --keep': leaves(['--keep', 'Delegation'], ALL, ALL),

  async 'slim --budget'(trial) {
    expect((await trial.json('--budget', '20000')).changes).toEqual([]);
    expect((await trial.json('--budget', '5000')).changes).not.toEqual([]);
  },

  async 'slim --only'(trial) {
    await trial.apply('--only', 'scout');
    expect(briefedIn(trial)).toEqual(['scout']);
  },

  async 'slim --all'(trial) {
    await trial.apply('--only', 'scout');
    await trial.apply('--all');
    expect(briefedIn(trial)).toEqual(['general-purpose', 'scout']);
  },

  async 'slim --drop'(trial) {
    await trial.apply('--drop', 'scout=skills');
    expect(trial.read('agents/bob/.claude/agents/scout.md')).toContain('disallowedTools: Skill');
  },

  async '--omit'(trial) {
    trial.write(OVER_BUDGET);
    await trial.apply('--omit', 'scout');
    const { stdout } = await trial.other('report', '--agent', 'bob', '--subagent', 'scout');
    expect(stdout).toContain(RULE);
    expect(stdout).not.toContain(CONVENTION);
  },

  async '--via'(trial) {
    await trial.apply('--via', 'style');
    expect(trial.read('agents/bob/.claude/output-styles/main-agent-bob.md')).toContain('You are Bob.');
    expect(trial.read('agents/bob/.claude/memfleet/hook.cjs')).toBe('');
  },

  async 'slim --plan-out'(trial) {
    await trial.run('--plan-out', 'plan.json');
    expect(JSON.parse(trial.read('plan.json')).sections).toContainEqual(
      expect.objectContaining({ id: 'agents/bob/CLAUDE.md#Delegation', place: 'main' }),
    );
  },

  async 'slim --plan'(trial) {
    trial.write({
      'plan.json': { version: 2, sections: [{ id: 'agents/bob/CLAUDE.md#Conventions', place: 'main' }] },
    });
    await trial.apply('--plan', 'plan.json');
    await expectGiven(trial, ALL, [TREE]);
  },

  async '--sections'(trial) {
    trial.write(OVER_BUDGET);
    expect((await trial.run('--sections')).stdout).toMatch(/\d+ +Delegation +none +for the main agent/);
  },
};
