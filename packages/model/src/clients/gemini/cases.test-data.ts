import type { Tree } from '@memfleet/sandbox';
import { type Cases, definition, link } from '../testing.ts';

export const cases: Cases = {
  fixed: [
    {
      name: 'adds the configured names, and loads a linked file once',
      launchDir: 'a',
      tree: {
        '~/.gemini/GEMINI.md': 'MK-user',
        '~/.gemini/agents/scout.md': definition('scout'),
        'a/.gemini/agents/near.md': definition('near'),
        'a/.gemini/settings.json': '{ // names\n "context": { "fileName": "AGENTS.md" } }',
        'AGENTS.md': 'MK-agents',
        'GEMINI.md': link('AGENTS.md'),
        'CLAUDE.md': 'MK-claude',
        'a/GEMINI.md': 'MK-a',
        '.agents/skills/far/SKILL.md': definition('far'),
        'a/.agents/skills/near/SKILL.md': definition('near'),
      },
      marks: 'user agents a',
      skills: ['near'],
      subagents: { generalist: true, codebase_investigator: true, scout: true, near: true },
    },
    {
      name: "does not read the root's settings from a subdirectory",
      launchDir: 'a',
      tree: { '.gemini/settings.json': { context: { fileName: ['AGENTS.md'] } }, 'AGENTS.md': 'MK-agents' },
      marks: '',
    },
    {
      name: 'takes any @word for an import, and brings the top file again in a cycle',
      tree: {
        'GEMINI.md': 'MK-top use @types/node and `@code.md` and @stop.md. @a.md',
        'a.md': 'MK-a @GEMINI.md',
        'code.md': 'MK-code',
        'stop.md': 'MK-stop',
      },
      marks: 'top a top',
    },
  ],
  randomConfig({ chance, pick, below, shuffled }, dirs) {
    const settings = () => ({
      context: {
        fileName: chance(0.7)
          ? shuffled(['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', 'CONTEXT.md']).slice(below(4))
          : undefined,
        importFormat: chance(0.15) ? 'flat' : undefined,
        memoryBoundaryMarkers: chance(0.08) ? pick([[], ['CONTEXT.md', '.git']]) : undefined,
      },
      skills: chance(0.2) ? { disabled: [pick(['skill-1', 'SKILL-2', 'shared'])] } : undefined,
    });
    const tree: Tree = {};
    for (const dir of ['~/', ...dirs]) {
      if (chance(0.5)) tree[`${dir}.gemini/settings.json`] = settings();
      if (chance(0.3)) tree[`${dir}.gemini/agents/scout.md`] = definition('scout');
    }
    return tree;
  },
};
