import type { Tree } from '@memfleet/sandbox';
import { type Cases, definition, link } from '../testing.ts';

const trust = (level: string, dir = '') => `projects."$REPO${dir}".trust_level = "${level}"\n`;
const FALLBACK = 'project_doc_fallback_filenames = ["CLAUDE.md"]\n';
const SCOUT = 'name = "scout"\ndescription = "Looks"\ndeveloper_instructions = "Look around."\n';
const WITH_CONFIG = {
  '~/.codex/AGENTS.md': 'MK-user',
  '.codex/config.toml': FALLBACK,
  'CLAUDE.md': 'MK-claude',
  'a/AGENTS.md': 'MK-a',
  'a/CLAUDE.md': 'MK-hidden',
};

export const cases: Cases = {
  fixed: [
    {
      name: 'takes one file from each directory, and leaves imports as text',
      launchDir: 'a/b',
      tree: {
        '~/.codex/AGENTS.md': 'MK-user',
        '~/.codex/AGENTS.override.md': '\n',
        '~/.codex/agents/scout.toml': SCOUT,
        'AGENTS.md': 'MK-root @more.md',
        'more.md': 'MK-more',
        'a/AGENTS.md': 'MK-hidden',
        'a/AGENTS.override.md': '',
        'a/b/AGENTS.md': link('../../AGENTS.md'),
      },
      marks: 'user root root',
      subagents: { default: true, explorer: true, worker: true, scout: true },
    },
    {
      name: 'cuts at 32,768 bytes in all, and loses the nearest file first',
      launchDir: 'a/b',
      tree: {
        'AGENTS.md': `MK-root ${'語'.repeat(10_918)}`,
        'a/AGENTS.md': 'MK-abcdef',
        'a/b/AGENTS.md': 'MK-lost',
      },
      marks: 'root abc',
    },
    {
      name: 'ignores a fallback that has a folder in it',
      tree: {
        '~/.codex/config.toml': 'project_doc_fallback_filenames = [".claude/CLAUDE.md", "CLAUDE.md"]\n',
        '.claude/CLAUDE.md': 'MK-ignored',
        'CLAUDE.md': 'MK-claude',
      },
      marks: 'claude',
    },
    {
      name: "reads a trusted project's config",
      launchDir: 'a',
      tree: { ...WITH_CONFIG, '~/.codex/config.toml': trust('trusted') },
      marks: 'user claude a',
    },
    {
      name: 'reads no config of a project with no trust',
      launchDir: 'a',
      tree: WITH_CONFIG,
      marks: 'user a',
    },
    {
      name: 'reads nothing of an untrusted project',
      launchDir: 'a',
      tree: { ...WITH_CONFIG, '~/.codex/config.toml': trust('untrusted') },
      marks: 'user',
    },
    {
      name: 'lists the skills that are not switched off',
      tree: {
        '.agents/skills/group/deep/SKILL.md': definition('deep'),
        '.agents/skills/off/SKILL.md': definition('off'),
        '.agents/skills/manual/SKILL.md': definition('manual'),
        '.agents/skills/manual/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
        '.claude/skills/other/SKILL.md': definition('other'),
        '~/.codex/config.toml':
          'skills.config = [{ path = "$REPO/.agents/skills/off/SKILL.md", enabled = false }]',
      },
      marks: '',
      skills: ['deep'],
    },
  ],
  randomConfig({ chance, pick, below, shuffled }, dirs) {
    const keys = () =>
      (chance(0.5) ? `project_doc_max_bytes = ${pick([0, below(300), below(1_500), 40_000])}\n` : '') +
      (chance(0.6)
        ? `project_doc_fallback_filenames = ${JSON.stringify(shuffled(['CLAUDE.md', 'GEMINI.md', 'CONTEXT.md']).slice(below(3)))}\n`
        : '');
    const trusts = dirs.map((dir, depth) =>
      chance(depth === 0 ? 0.75 : 0.15)
        ? trust(chance(0.85) ? 'trusted' : 'untrusted', `/${dir}`.slice(0, -1))
        : '',
    );
    const markers = chance(0.08) ? `project_root_markers = ${pick(['[]', '["CONTEXT.md"]'])}\n` : '';
    const tree: Tree = { '~/.codex/config.toml': (chance(0.4) ? keys() : '') + markers + trusts.join('') };
    for (const dir of dirs) if (chance(0.4)) tree[`${dir}.codex/config.toml`] = keys();
    if (chance(0.5)) tree[`${pick([...dirs, '~/'])}.codex/agents/scout.toml`] = SCOUT;
    return tree;
  },
};
