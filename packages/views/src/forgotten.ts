import { excerpt, formatNumber, listOf, plural } from '@memfleet/base/files';
import type { Forgotten } from '@memfleet/split';
import { table } from './table.ts';
import { bold, dim, indented, type Line, yellow } from './text.ts';

const MOST_AGENTS = 8;
const MOST_STANDING = 10;
const LEAST_SHOWN = 3;

/** What stops loading for each agent, the standing memories first. `all` shows every agent, and all that the plan lists. */
export function forgottenView(forgotten: Forgotten[], all: boolean): Line[] {
  if (forgotten.length === 0) return [];
  const shown = forgotten
    .toSorted((a, b) => Math.sign(b.standing) - Math.sign(a.standing))
    .slice(0, all ? undefined : MOST_AGENTS);
  const more = forgotten.length - shown.length;
  return [
    [bold('What each agent will forget'), dim('  standing: about you, your feedback or a hard rule')],
    ...indented([
      ...shown.flatMap((one) => agentView(one, all)),
      ...(more > 0 ? [dim(`… and ${plural(more, 'more agent')}, with --diff`)] : []),
    ]),
  ];
}

function agentView({ agent, loaded, count, standing, memories }: Forgotten, all: boolean): Line[] {
  const shown = all ? memories : memories.slice(0, Math.max(LEAST_SHOWN, Math.min(standing, MOST_STANDING)));
  const rows = shown.map(({ title, isStanding, owners }): Line[] => [
    isStanding ? yellow('standing') : '',
    excerpt(title, 60),
    dim(owners.length > 0 ? `goes to ${listOf(owners, 3)}` : 'has no owner'),
  ]);
  const rest = count > shown.length ? [dim(`… and ${formatNumber(count - shown.length)} more`)] : [];
  return [
    [
      bold(agent),
      ` ${formatNumber(count)} of the ${formatNumber(loaded)} that load today${standing > 0 ? `, ${formatNumber(standing)} of them standing` : ''}`,
    ],
    ...indented([...table(rows), ...rest]),
  ];
}
