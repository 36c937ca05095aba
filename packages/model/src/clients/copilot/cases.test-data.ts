import type { Tree } from '@memfleet/sandbox';
import { type Cases, definition, link } from '../testing.ts';

const INCLUDE = 'include-custom-instructions: true\n';
const many = (folder: string, count: number) =>
  Array.from({ length: count }, (_, index) => [
    `${folder}/${index}/SKILL.md`,
    definition(`${folder.replace(/\W/g, '')}-${index}`, '', `It's <${index}> & 語`),
  ]);

export const cases: Cases = {
  fixed: [
    {
      name: 'sends an imported AGENTS.md twice, and a linked one once',
      tree: {
        'AGENTS.md': 'MK-agents',
        'CLAUDE.md': 'MK-claude See @AGENTS.md.',
        'GEMINI.md': link('AGENTS.md'),
        '.claude/rules/all.md': 'MK-rule',
        '.claude/rules/api.md': '---\npaths: ["api/**"]\n---\nMK-scoped',
        '.claude/agents/bare.md': definition('bare'),
        '.github/agents/told.agent.md': definition('told', INCLUDE),
      },
      marks: 'agents claude agents rule',
      subagents: { 'general-purpose': true, explore: false, task: false, bare: false, told: true },
    },
    {
      name: 'reads .claude/CLAUDE.md only between the root and the launch dir',
      launchDir: 'a/b',
      tree: {
        '.claude/CLAUDE.md': 'MK-no',
        'agents.md': 'MK-root',
        'a/.claude/CLAUDE.md': 'MK-between',
        'a/.claude/rules/all.md': 'MK-no',
        'a/b/CLAUDE.md': 'MK-near',
      },
      marks: 'root near between',
    },
    {
      name: 'lists commands too, and no skill that it finds fault with',
      tree: {
        '.claude/commands/ship.md': '# Ship\n\nShip it.\n',
        '.claude/commands/wordy.md': 'word '.repeat(300),
        '.claude/skills/colon/SKILL.md': definition('colon', '', 'Use when: asked'),
        '.claude/skills/long/SKILL.md': definition('long', '', 'x'.repeat(1_025)),
        '.claude/skills/fine/SKILL.md': definition('fine'),
      },
      marks: '',
      skills: ['fine', 'ship', 'wordy'],
    },
    {
      name: 'lists only the names of the skills past its budget',
      launchDir: 'a',
      tree: Object.fromEntries([
        ...many('.claude/skills', 40),
        ...many('a/.agents/skills', 20),
        ...many('~/.copilot/skills', 60),
      ]),
      marks: '',
    },
  ],
  randomConfig({ chance, pick }, dirs) {
    const tree: Tree = {};
    if (chance(0.2)) tree['~/.copilot/settings.json'] = { disabledSkills: [pick(['skill-1', 'shared'])] };
    for (const [index, dir] of dirs.entries()) {
      const fields = pick(['', INCLUDE]) + pick(['', 'tools: ["read"]\n', 'tools: Read, Skill\n']);
      if (chance(0.5))
        tree[`${dir}${pick(['.github', '.claude'])}/agents/s${index}.md`] = definition(`s${index}`, fields);
      if (chance(0.2)) tree[`${dir}.claude/commands/c${index}.md`] = `# Run\n\nCommand ${index}.\n`;
    }
    return tree;
  },
};
