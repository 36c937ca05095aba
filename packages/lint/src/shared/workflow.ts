import { dirname, resolve } from 'node:path';
import { isInside, memoizeWeakly, readText, scalarText, unique } from '@memfleet/base/files';
import type { AgentContext } from '@memfleet/model';

const LONGEST_PATH = 250;
const LARGEST_CITED = 200_000;

/** Each text that may tell an agent what to use: instructions, the files that they name, skills, definitions and hooks' output. */
export const directionsOf = memoizeWeakly((context: AgentContext): { path: string; text: string }[] => [
  ...context.instructions.map(({ path, document }) => ({ path, text: document?.visible ?? '' })),
  ...citedBy(context),
  ...context.skills.map(({ path, body, fields }) => ({ path, text: `${scalarText(fields.agent)}\n${body}` })),
  ...context.definitions.map(({ path, prompt, preloads, tools }) => ({
    path,
    text: [...preloads, ...(tools.allowed ?? []), prompt].join('\n'),
  })),
  ...context.hooks.map(({ file, run }) => ({ path: file.path, text: run?.stdout ?? '' })),
]);

/** The repo's Markdown files that the instructions name, as in "follow docs/workflow.md". */
function citedBy({ fleet: { files, root }, agent, loadedInstructions }: AgentContext) {
  const paths = loadedInstructions.flatMap(({ path, document }) =>
    (document?.visible.split(/[^\w./-]+/) ?? [])
      .map((word) => word.replace(/\.$/, ''))
      .filter((word) => word.endsWith('.md') && word.length < LONGEST_PATH)
      .flatMap((name) => [dirname(path), agent.dir].map((dir) => resolve(dir, name))),
  );
  return unique(paths)
    .filter((path) => isInside(root, path) && (files.stat(path)?.size ?? Infinity) < LARGEST_CITED)
    .map((path) => ({ path, text: readText(files, path) ?? '' }));
}

/** Finds a name as a whole word, in any case, and with spaces for its dashes. */
export const namePattern = (name: string): RegExp =>
  new RegExp(`(?<![\\w-])${name.replace(/[^\w-]/g, '\\$&').replace(/[-_]/g, '[-_ ]')}(?![\\w-])`, 'i');

/** Whether some other text sends the agent to this skill or subagent, so that hiding it would break a workflow. */
export function isCalledFor(
  context: AgentContext,
  { name = '', path }: { name?: string; path: string },
  ignoredDir?: string,
): boolean {
  const pattern = namePattern(name.replace(/.*:/, ''));
  return (
    context.role?.path === path ||
    directionsOf(context).some(
      (one) =>
        one.path !== path && !(ignoredDir && one.path.startsWith(ignoredDir)) && pattern.test(one.text),
    )
  );
}
