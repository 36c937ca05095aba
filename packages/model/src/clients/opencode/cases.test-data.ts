import type { Tree } from '@memfleet/sandbox';
import { type Cases, definition } from '../testing.ts';

const ENTRIES = [
  'CLAUDE.md',
  'GEMINI.md',
  '.claude/rules/*.md',
  '.claude/rules/**/*.md',
  'docs/{d1,d2}.md',
  '**/CONTEXT.md',
  '~/.claude/CLAUDE.md',
  '$REPO/docs/d*.md',
  '../AGENTS.md',
  'gone.md',
];

export const cases: Cases = {
  fixed: [
    {
      name: 'takes only the first name that it finds on the way, nearest first',
      launchDir: 'a/b',
      tree: {
        '~/.claude/CLAUDE.md': 'MK-user',
        'CLAUDE.md': 'MK-hidden',
        'a/AGENTS.md': 'MK-a @more.md',
        'a/more.md': 'MK-more',
        'a/b/AGENTS.md': 'MK-b',
        '.opencode/agents/scout.md': definition('scout', 'mode: subagent\n'),
        '.claude/skills/lent/SKILL.md': definition('lent'),
      },
      marks: 'user b a',
      skills: ['lent'],
      subagents: { general: true, explore: true, scout: true },
    },
    {
      name: 'adds the configured files, whatever their paths',
      tree: {
        '~/.config/opencode/AGENTS.md': 'MK-user',
        '~/.claude/CLAUDE.md': 'MK-hidden',
        'opencode.jsonc': '{ "instructions": ["CLAUDE.md", ".claude/rules/*.md",], /* more */ }',
        'CLAUDE.md': 'MK-claude',
        '.claude/rules/api.md': '---\npaths: ["api/**"]\n---\nMK-rule',
      },
      marks: 'user claude rule',
    },
    {
      name: 'goes on upwards outside git',
      git: false,
      launchDir: 'a',
      tree: { '../AGENTS.md': 'MK-above', 'a/AGENTS.md': 'MK-a' },
      marks: 'a above',
    },
  ],
  randomConfig({ chance, pick, below, shuffled }, dirs) {
    const tree: Tree = {};
    for (const dir of ['~/.config/opencode/', ...dirs, ...dirs.map((one) => `${one}.opencode/`)]) {
      if (chance(0.3))
        tree[`${dir}opencode.${pick(['json', 'jsonc'])}`] = {
          instructions: shuffled(ENTRIES).slice(0, 1 + below(3)),
        };
      if (dir.endsWith('opencode/') && chance(0.25))
        tree[`${dir}${pick(['agent', 'agents'])}/scout.md`] = definition('scout', 'mode: subagent\n');
    }
    return tree;
  },
};
