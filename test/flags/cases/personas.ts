import { expect } from 'vitest';
import { ASIDE, RULE } from '../fleet.ts';
import type { FlagCase, Trial } from '../trial.ts';

const CORE = 'agents/ann/.claude/memfleet/core.md';
const INLINE = `# Bob\n\nYou are Bob.\n\n## Voice\n\n${'Dry, and fond of footnotes. '.repeat(30)}\n\n## Build\n\nRun make.\n`;

/** Which of the root's conventions, Ann's persona and Bob's are still imported. */
const stillImported = (trial: Trial) =>
  Object.entries({ conventions: 'CLAUDE.md', ann: 'agents/ann/CLAUDE.md', bob: 'agents/bob/CLAUDE.md' })
    .filter(([, file]) => /^@/m.test(trial.read(file)))
    .map(([name]) => name);

const leavesImported =
  (args: string[], expected: string[]): FlagCase =>
  async (trial) => {
    await trial.apply(...args);
    expect(stillImported(trial)).toEqual(expected);
  };

export const PERSONAS: Record<string, FlagCase> = {
  '--only': leavesImported(['--only', 'agents/bob/SOUL.md'], ['conventions', 'ann']),
  '--keep': leavesImported(['--keep', 'agents/bob/SOUL.md'], ['conventions', 'bob']),
  '--move': leavesImported(['--move', 'docs/*.md'], []),
  '--all': leavesImported(['--all'], []),

  async '--inline'(trial) {
    trial.write({ 'agents/bob/CLAUDE.md': INLINE });
    await trial.apply('--inline');
    expect(trial.read('agents/bob/PERSONA.md')).toContain('fond of footnotes');
    expect(trial.read('agents/bob/CLAUDE.md')).toContain('Run make.');
  },

  async '--section'(trial) {
    trial.write({ 'agents/bob/CLAUDE.md': INLINE });
    await trial.apply('--section', 'Build');
    expect(trial.read('agents/bob/PERSONA.md')).toContain('Run make.');
  },

  async '--budget'(trial) {
    await trial.apply('--budget', '2500');
    expect(trial.read(CORE)).toContain(RULE);
    expect(trial.read(CORE).length).toBeLessThan(3_000);
  },

  async '--full'(trial) {
    await trial.apply('--full');
    const context = await trial.context('ann');
    expect(context.match(/^## Chapter/gm)).toHaveLength(22);
    expect(context).toContain(ASIDE);
  },

  async '--include'(trial) {
    trial.write({ 'agents/bob/notes/a.md': 'The van is blue.\n' });
    await trial.apply('--include', 'notes/*.md');
    expect(await trial.context('bob')).toContain('The van is blue.');
  },

  async '--pin'(trial) {
    await trial.apply('--budget', '2500', '--pin', 'albatross');
    expect(trial.read(CORE)).toContain(ASIDE);
  },

  async '--drop'(trial) {
    await trial.apply('--drop', 'In year 0 ');
    expect(trial.read(CORE)).toContain('In year 1 ');
    expect(trial.read(CORE)).not.toContain('In year 0 ');
  },

  async '--force'(trial) {
    await trial.apply();
    trial.write({ [CORE]: `${trial.read(CORE)}My own words.\n` });
    await trial.run('--yes');
    expect(trial.read(CORE)).toContain('My own words.');
    await trial.apply('--force');
    expect(trial.read(CORE)).not.toContain('My own words.');
  },
};
