import type { Tree } from '@memfleet/sandbox';

export const ASIDE = 'The harbour museum keeps a stuffed albatross in its attic, which pleases Ann.';
export const RULE = 'Never push to main.';

const chapter = (number: number) =>
  `## Chapter ${number}\n\n${`In year ${number} Ann walked the coast and wrote down what she saw there. `.repeat(8)}\n\n`;

/** Over the size of a core, so that `ASIDE` is left out of one. */
const LONG_PERSONA = `# Ann\n\nYou are Ann.\n\n## Rules\n\n- ${RULE}\n\n${Array.from({ length: 22 }, (_, index) => chapter(index)).join('')}${ASIDE.repeat(8)}\n`;

/** A root agent, `repo`, and two more that share its two memories. */
export const FLEET: Tree = {
  'CLAUDE.md': '# Studio\n\n@docs/conventions.md\n',
  'docs/conventions.md': '# Conventions\n\nIndent with tabs.\n',
  'agents/ann/CLAUDE.md': '@SOUL.md\n',
  'agents/ann/SOUL.md': LONG_PERSONA,
  'agents/bob/CLAUDE.md': '@SOUL.md\n',
  'agents/bob/SOUL.md': 'You are Bob.\n',
  '$MEMORY/MEMORY.md': '- [Deploys](deploys.md) — on Mondays\n- [Invoices](invoices.md) — in euros\n',
  '$MEMORY/deploys.md': 'Deploy on Mondays.\n',
  '$MEMORY/invoices.md': 'Invoice in euros.\n',
};

export const OPENCLAW: Tree = {
  '~/.openclaw/openclaw.json': { agents: { entries: { ann: {}, bob: {} } } },
  '~/.openclaw/workspace-ann/SOUL.md': LONG_PERSONA,
  '~/.openclaw/workspace-ann/MEMORY.md': '# Memory\n\nDeploy on Mondays.\n',
  '~/.openclaw/workspace-bob/SOUL.md': 'You are Bob.\n',
};

const notes = (heading: string) =>
  `## ${heading}\n\n${Array.from({ length: 150 }, (_, index) => `- ${heading}, note ${index}, is of mild interest.\n`).join('')}\n`;

const tree = Array.from({ length: 150 }, (_, index) => `├── src/part-${index}.ts  # one of the parts\n`).join(
  '',
);

/** Bob's subagents inherit too much. His tree is plainly lookup material, and his last section is for the main agent. */
export const OVER_BUDGET: Tree = {
  'agents/bob/CLAUDE.md': `# Bob\n\n${RULE}\n\n${notes('Conventions')}## Project structure\n\n\`\`\`\n${tree}\`\`\`\n\n## Delegation\n\nDelegate each step to a subagent.\n`,
  'agents/bob/.claude/agents/scout.md': '---\nname: scout\ndescription: Looks.\n---\n',
  'agents/ann/SOUL.md': 'You are Ann.\n',
};

/** Ann and Bob have a store each, with a memory, a repeat and two entries that disagree. */
export const WITH_STORES: Tree = Object.fromEntries(
  ['ann', 'bob'].flatMap((name) => [
    [`agents/${name}/CLAUDE.md`, `You are ${name}.\n`],
    [`agents/${name}/.claude/settings.json`, { autoMemoryDirectory: `~/stores/${name}` }],
    [
      `~/stores/${name}/MEMORY.md`,
      `- [Deploys of ${name}](deploy-${name}.md)\n- Use tabs.\n- Use tabs.\n- Retry an upload 3 times.\n- Retry an upload 5 times.\n`,
    ],
    [`~/stores/${name}/deploy-${name}.md`, `${name} deploys on Mondays.\n`],
  ]),
);
