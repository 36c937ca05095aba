import { isInside, pathIn, readText } from '@memfleet/base/files';
import { frontmatterOf } from '@memfleet/base/markdown';
import { foldersOf, markdownIn, readFrontmatterFile } from '@memfleet/model';
import { forEachAgent, type Rule } from '../rule.ts';

const described = (description: string) => ({
  '.claude/agents/reviewer.md': `---\nname: reviewer\ndescription: ${description}\n---\nYou review.\n`,
});

export const subagentUnlisted: Rule = {
  id: 'subagent-unlisted',
  summary: "A subagent's frontmatter is not YAML, so the client does not know that subagent.",
  explanation:
    'Mostly a description with an example on lines of its own. Nobody is told, and the subagent can never be started. An error in the repo, and a warning elsewhere.',
  check: forEachAgent(({ fleet, agent }) => {
    const { files, root } = fleet;
    const { project, user } = foldersOf(fleet, agent);
    return [...project, ...user]
      .flatMap((dir) => markdownIn(files)(pathIn(dir, 'agents')))
      .filter(
        (path) =>
          readFrontmatterFile(files, path)?.isGarbled && frontmatterOf(readText(files, path) ?? '').name,
      )
      .map((file) => ({
        severity: isInside(root, file) ? 'error' : 'warning',
        file,
        message: 'This subagent is never listed, and cannot be started: its frontmatter is not valid YAML.',
        fix: 'Correct the YAML. Text of several lines goes under "description: |", with each line indented.',
      }));
  }),
  examples: () => ({
    bad: described('Reviews a diff. Example:\n<example>\nReview this.\n</example>'),
    good: described('|\n  Reviews a diff.'),
  }),
};
