import { basename, dirname, join, resolve } from 'node:path';
import { expandHome, groupBy, isDir, isInside, listOf, portablePath, unique } from '@memfleet/files';
import { ignoredAmong } from '@memfleet/git';
import { parsing } from '@memfleet/markdown';
import { type Agent, type AgentContext, type Fleet, type Instruction, showPath } from '@memfleet/model';
import type { Problem, Rule } from '../rule.ts';
import { whyItMayExistElsewhere } from '../shared/absence.ts';
import { likelyLinksIn, linksIn } from './link-dead/links.ts';
import { entriesByName } from './link-dead/namesakes.ts';

/** These names are so common that finding one elsewhere does not show a move. */
const COMMON_NAME = /^(?:readme|index|main|claude|agents|skill|memory|package|__init__|mod)\./i;

const linkingTo = (path: string) => ({
  'CLAUDE.md': `Follow [the style guide](${path}).\n`,
  'docs/guides/style.md': 'Use tabs.\n',
});

export const linkDead: Rule = {
  id: 'link-dead',
  summary: 'An instruction file links to a file that has moved or gone.',
  explanation:
    'An agent that follows the link finds nothing. A path may start at the file, the launch dir or the root. A warning if a file of that name is elsewhere in the repo, and info if it is missing from a directory that exists. Links in code, and those to ignored files, templates or places outside the repo raise nothing. Nor does one into a directory that is absent, which a build may make.',
  check(contexts, fleet) {
    const dead = contexts.flatMap(deadLinksOf);
    // git's answers are cached, so asking about all links now saves a run of git for each.
    ignoredAmong(fleet, unique(dead.map(({ target }) => target)));
    return [...groupBy(dead, ({ file, path }) => `${file.realPath}\0${path}`).values()].flatMap(
      (same) =>
        problemOf(
          fleet,
          same[0] as DeadLink,
          same.map(({ agent }) => agent),
        ) ?? [],
    );
  },
  examples: () => ({ bad: linkingTo('docs/style.md'), good: linkingTo('docs/guides/style.md') }),
};

interface DeadLink {
  agent: Agent;
  file: Instruction;
  /** As the link has it. */
  path: string;
  target: string;
  line: number;
}

function deadLinksOf({ fleet, agent, instructions, instructionsOffBecause }: AgentContext): DeadLink[] {
  const { files, root, environment } = fleet;
  return (instructionsOffBecause ? [] : instructions).flatMap((file) => {
    const { document, realPath } = file;
    if (!document || !realPath.endsWith('.md') || !isInside(root, realPath)) return [];
    return likelyLinksIn(document).flatMap((path) => {
      const from = (dir: string) => resolve(dir, expandHome(path, environment.home));
      const target = path.startsWith('/') ? join(root, path) : from(dirname(realPath));
      if (!isInside(root, target) || files.stat(target)) return [];
      if ([dirname(file.path), agent.dir, root].some((dir) => files.stat(from(dir)))) return [];
      const line = parsing(realPath, () => linksIn(document)).get(path);
      return line === undefined ? [] : { agent, file, path, target, line };
    });
  });
}

function problemOf(
  fleet: Fleet,
  { file, path, target, line }: DeadLink,
  agents: Agent[],
): Problem | undefined {
  if (whyItMayExistElsewhere(fleet, target)) return undefined;
  const name = basename(target);
  const namesakes = (COMMON_NAME.test(name) ? [] : (entriesByName(fleet).get(name) ?? []))
    .map((entry) => entry.path)
    // A rule is often named after the page that it links to.
    .filter((other) => other !== file.realPath && !/[\\/]\.claude[\\/]rules[\\/]/.test(other));
  const hasMoved = namesakes.length > 0;
  if (!hasMoved && !isDir(fleet.files, dirname(target))) return undefined;
  const paths = namesakes.map((other) => portablePath(dirname(file.realPath), other).replaceAll(' ', '%20'));
  return {
    agents,
    severity: hasMoved ? 'warning' : 'info',
    file: file.realPath,
    line,
    subject: path,
    message: `An agent that follows the link to ${path} finds nothing: ${showPath(fleet, target)} does not exist.`,
    fix: hasMoved
      ? `If it has moved, link to ${paths.length > 1 ? 'one of ' : ''}${listOf(paths, 3)}. If not, remove the link.`
      : 'Correct the path, or remove the link.',
  };
}
