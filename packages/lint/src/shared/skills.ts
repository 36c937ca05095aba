import type { ExampleFiles } from '../rule.ts';

/** Skills for an example. */
export const exampleSkills = (count: number, description: string): ExampleFiles =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `.claude/skills/task-${index + 1}/SKILL.md`,
      `---\ndescription: |\n${description.replace(/^(?=.)/gm, '  ')}---\nDo the task.\n`,
    ]),
  );
