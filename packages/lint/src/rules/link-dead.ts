import { basename, dirname } from 'node:path';
import { isDir, listOf } from '@memfleet/base/files';
import { wordsFor } from '@memfleet/instructions';
import { type Fleet, showPath } from '@memfleet/model';
import type { Problem, Rule } from '../rule.ts';
import { whyItMayExistElsewhere } from '../shared/absence.ts';
import { followRename, respelled } from '../shared/stale/follow.ts';
import { type StaleReference, staleReferencesIn } from '../shared/stale/paths.ts';

/** These names are so common that a file of the same name elsewhere is no sign of a move. */
const COMMON_NAME = /^(?:readme|index|main|claude|agents|skill|memory|package|__init__|mod)\./i;

const linkingTo = (path: string) => ({
  'CLAUDE.md': `Follow [the style guide](${path}).\n`,
  'docs/guides/style.md': 'Use tabs.\n',
});

export const linkDead: Rule = {
  id: 'link-dead',
  summary: 'Instructions, a definition, a skill or a memory link to a file that has moved or gone.',
  explanation:
    'An agent that follows the link finds nothing. A path may start at the file, the launch dir or the root. A warning if git once tracked the file, and `--fix` follows a plain rename. Any other dead link counts only in instructions: a warning if a file of that name is elsewhere in the repo, and info if it is missing from a directory that exists. Links in code, and those to ignored files, templates or places outside the repo raise nothing.',
  check: (_, fleet) =>
    staleReferencesIn(fleet).flatMap((link) => (link.role === 'link' && problemOf(fleet, link)) || []),
  examples: () => ({ bad: linkingTo('docs/style.md'), good: linkingTo('docs/guides/style.md') }),
};

function problemOf(fleet: Fleet, link: StaleReference): Problem | undefined {
  const { source, mention, target, departure, namesakes, line } = link;
  if (whyItMayExistElsewhere(fleet, target)) return undefined;
  const guesses = COMMON_NAME.test(basename(target))
    ? []
    : namesakes.filter((other) => other !== source.file);
  const targets = departure ? (departure.to ? [departure.to] : []) : guesses;
  const isSure = departure !== undefined || targets.length > 0;
  if (!isSure && !isDir(fleet.files, dirname(target))) return undefined;
  const lead = mention.anchor === '/' ? '/' : '';
  const paths = targets.map((to) => lead + respelled(fleet, link, to));
  const path = mention.anchor + mention.path + (source.text[mention.end] === '/' ? '/' : '');
  return {
    agents: source.agents,
    severity: isSure ? 'warning' : 'info',
    file: source.file,
    line,
    subject: path,
    message: `An agent that follows the link to ${path} finds nothing: ${showPath(fleet, target)} ${departure ? `was ${wordsFor(fleet, departure)}` : 'does not exist'}.`,
    fix:
      paths.length === 0
        ? 'Correct the path, or remove the link.'
        : departure
          ? `Link to ${paths[0]}`
          : `If it has moved, link to ${paths.length > 1 ? 'one of ' : ''}${listOf(paths, 3)}. If not, remove the link.`,
    autofix: followRename(fleet, link),
  };
}
