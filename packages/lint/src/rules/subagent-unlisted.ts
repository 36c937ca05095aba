import { isInside, memoize, memoizeWeakly, pathIn, portablePath, readText } from '@memfleet/base/files';
import { frontmatterOf } from '@memfleet/base/markdown';
import { type Fleet, foldersOf, markdownIn, readFrontmatterFile } from '@memfleet/model';
import { type AgentProblem, forEachAgent, type Rule } from '../rule.ts';

const described = (description: string) => ({
  '.claude/agents/reviewer.md': `---\nname: reviewer\ndescription: ${description}\n---\nYou review.\n`,
});

export const subagentUnlisted: Rule = {
  id: 'subagent-unlisted',
  summary: 'The client does not know a subagent, because of its frontmatter.',
  explanation:
    'Mostly a description with an example on lines of its own, which is not YAML. Nobody is told, and the subagent can never be started. So it is with a blank line above the frontmatter, no description, or a name that a later file in the folder has. An error in the repo, and a warning elsewhere. A file with no name may be a note, and is a warning only if it sets `tools` or `model`.',
  check: forEachAgent(({ fleet, agent }) => {
    const { project, user } = foldersOf(fleet, agent);
    return [...project, ...user].flatMap(unlistedIn(fleet));
  }),
  examples: () => ({
    bad: described('Reviews a diff. Example:\n<example>\nReview this.\n</example>'),
    good: described('|\n  Reviews a diff.'),
  }),
};

const unlistedIn = memoizeWeakly(({ files, root }: Fleet) =>
  memoize((dir: string): AgentProblem[] => {
    const named = new Map<unknown, string>();
    const lastFirst = markdownIn(files)(pathIn(dir, 'agents')).toSorted().reverse();
    const problems = lastFirst.flatMap((file) => {
      const { fields = {}, isGarbled } = readFrontmatterFile(files, file) ?? {};
      const { name, description, tools, model } = fields;
      const problem = (cause: string, fix: string, isSure = true): AgentProblem => ({
        severity: isSure && isInside(root, file) ? 'error' : 'warning',
        file,
        message: `This subagent is never listed, and cannot be started: ${cause}.`,
        fix,
      });
      if (name && !description) return problem('it has no description', 'Give it "description:".');
      if (name) {
        const listed = named.get(name) ?? file;
        named.set(name, listed);
        if (files.realPath(listed) === files.realPath(file)) return [];
        return problem(
          `${portablePath(dir, listed)} has the same name, and the client takes the last by path`,
          'Give one another "name:", or move it out of the agents folder.',
        );
      }
      if (description && (tools || model)) return problem('it has no name', 'Give it "name:".', false);
      if (!frontmatterOf(readText(files, file)?.trimStart() ?? '').name) return [];
      return isGarbled
        ? problem(
            'its frontmatter is not valid YAML',
            'Correct the YAML. Text of several lines goes under "description: |", with each line indented.',
          )
        : problem(
            'its frontmatter is not at the very start',
            'Remove all that comes before the first "---".',
          );
    });
    return problems.reverse();
  }),
);
