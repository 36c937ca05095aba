import { relative } from 'node:path';
import { createDemo, type Demo } from '@memfleet/sandbox/demo';

/** The demo at another size, with each agent's files made to differ, so that no parse serves two of them. */
export function benchFleet(agents: number, memories: number): Demo {
  const demo = createDemo({ agents, memories });
  for (const { name, dir } of demo.agents) {
    const folder = relative(demo.repo, dir);
    const command = `cat "$CLAUDE_PROJECT_DIR/notes-of-${name}.md"`;
    demo.write({
      [`${folder}/notes-of-${name}.md`]: `# Notes\n\n${name} keeps these short.\n`,
      [`${folder}/.claude/settings.json`]: {
        permissions: { allow: [`Bash(make ${name})`] },
        hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] },
      },
    });
  }
  return demo;
}
