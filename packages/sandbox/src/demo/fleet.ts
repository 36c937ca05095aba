import { existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import { createSandbox, type Random, type Sandbox, seededRandom, type Tree } from '../index.ts';
import { CAST, type Character } from './cast.ts';
import { memoryAbout, personaOf } from './prose.ts';
import { sessionFiles } from './sessions.ts';

interface DemoOptions {
  agents?: number;
  /** The lines of the shared index. */
  memories?: number;
  personaChars?: number;
}

interface DemoAgent extends Character {
  dir: string;
  /** Its lines in the shared index. */
  memories: string[];
}

export interface Demo extends Sandbox {
  agents: DemoAgent[];
  /** The root agent's index lines and, in `unownedMemories`, those with no traceable author. */
  rootMemories: string[];
  unownedMemories: string[];
}

export const MARKER = 'memfleet-demo';
export const CONVENTIONS =
  '# Conventions\n\n- Write dates as 2030-01-31.\n- Keep each change small enough to review in ten minutes.\n- Run `make check` before you commit.\n';

/** A fleet with two unnoticed problems: personas that every subagent pays for, and one memory index that is over the cap. */
export function createDemo({ agents = 3, memories = 270, personaChars = 19_000 }: DemoOptions = {}): Demo {
  const random = seededRandom(1);
  const sandbox = createSandbox({ [`../${MARKER}`]: '' }, { repoName: 'studio' });
  const cast = Array.from({ length: agents }, (_, index): DemoAgent => {
    const character = CAST[index % CAST.length] as Character;
    const name = index < CAST.length ? character.name : `${character.name}${index + 1}`;
    return { ...character, name, dir: sandbox.path(`agents/${name.toLowerCase()}`), memories: [] };
  });
  const demo: Demo = { ...sandbox, agents: cast, rootMemories: [], unownedMemories: [] };

  sandbox.write({
    'CLAUDE.md':
      '# Studio\n\nEach agent starts in its own directory under `agents/`.\n\n@docs/conventions.md\n',
    'docs/conventions.md': CONVENTIONS,
    '~/.claude.json': {
      projects: { [sandbox.repo.replaceAll(sep, '/')]: { hasClaudeMdExternalIncludesApproved: true } },
    },
    ...sessionFiles(sandbox.repo, sessionId(0), 0),
  });
  for (const [index, agent] of cast.entries()) {
    const folder = `agents/${agent.name.toLowerCase()}`;
    sandbox.write({
      [`${folder}/CLAUDE.md`]: `# The ${agent.job}\n\n@SOUL.md\n\nKeep drafts in \`${folder}/drafts/\`.\n`,
      [`${folder}/SOUL.md`]: personaOf(agent, personaChars, random),
      [`${folder}/.claude/settings.json`]: { permissions: { allow: ['Bash(make check)'] } },
      ...sessionFiles(agent.dir, sessionId(index + 1), 12 + random.below(12)),
    });
  }
  sandbox.write(sharedStore(demo, memories, random));
  return demo;
}

/** The home that goes with a demo's repo, or undefined if the directory is no demo. */
export function homeOfDemo(root: string): string | undefined {
  return existsSync(join(root, '..', MARKER)) ? join(root, '..', 'home') : undefined;
}

const sessionId = (number: number) => `${number.toString(16).padStart(8, '0')}-0000-4000-8000-000000000000`;

function sharedStore(demo: Demo, count: number, random: Random): Tree {
  const tree: Tree = {};
  const lines = Array.from({ length: count }, (_, index) => {
    const author = index % demo.agents.length;
    const agent = demo.agents[author] as DemoAgent;
    const [isRoots, isUntraceable] = [index % 45 === 7, index % 19 === 11];
    const { slug, title, lesson } = memoryAbout(
      isRoots ? 'repo chore' : random.pick(agent.subjects),
      index + 1,
      random,
    );
    const origin = isUntraceable ? '' : `  originSessionId: ${sessionId(isRoots ? 0 : author + 1)}\n`;
    const line = `- [${title}](${slug}.md) — ${lesson}`;
    tree[`$MEMORY/${slug}.md`] =
      `---\nname: ${slug}\ndescription: ${title} ${lesson}\nmetadata:\n  type: project\n${origin}---\n\n${title} ${lesson}.\n`;
    (isUntraceable ? demo.unownedMemories : isRoots ? demo.rootMemories : agent.memories).push(line);
    return `${line}\n`;
  });
  return { ...tree, '$MEMORY/MEMORY.md': lines.join('') };
}
