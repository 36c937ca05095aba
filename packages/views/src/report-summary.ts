import { formatNumber, plural, sumOf, uniqueBy } from '@memfleet/base/files';
import type { AgentReport, Report } from '@memfleet/report';
import { formatChars, UNKNOWN_LEGEND } from './amounts.ts';
import type { ReportSection } from './document.ts';
import { cyan, type Line } from './text.ts';

/** So that the table and the advice below it fit a screen of 24 lines. */
const MOST_AGENTS = 8;

/** `fleetArgs` is appended to each command, so that it works from the user's directory. */
export function summarySections(
  { agents, moves, signs, notes, clientVersion }: Report,
  fleetArgs: string,
): ReportSection[] {
  const cost = ({ spawns, totals }: AgentReport) => spawns?.tokensPerDay || totals.spawn.tokens;
  const shown =
    agents.length > MOST_AGENTS ? agents.toSorted((a, b) => cost(b) - cost(a)).slice(0, MOST_AGENTS) : agents;
  const rows = shown.map(({ name, totals, spawns }) => [
    name,
    ...[totals.session, totals.turn, totals.spawn].map(formatChars),
    spawns ? String(spawns.perDay) : '?',
    spawns ? `~${formatNumber(spawns.tokensPerDay)}` : '?',
  ]);
  const legends = [
    `Sizes are in chars.${agents.length > shown.length ? ` These are the ${shown.length} agents that cost most.` : ''}`,
    ...(shown.some(({ spawns }) => !spawns)
      ? ['? An agent has no transcripts. Give its spawns a day with --spawns.']
      : []),
    ...(shown.some(({ totals }) => Object.values(totals).some(({ unknown }) => unknown > 0))
      ? [UNKNOWN_LEGEND]
      : []),
    ...notes,
  ];
  const summary: ReportSection = {
    parts: [
      { heading: plural(agents.length, 'agent'), aside: `as Claude Code ${clientVersion} loads them` },
      {
        table: [
          ['Agent', 'Once a session', 'Every turn', 'Every spawn', 'Spawns a day', 'Tokens a day'],
          ...rows,
        ],
        alignRight: [1, 2, 3, 4, 5],
      },
      ...legends.map((legend) => ({ legend })),
    ],
  };
  const named = namedSubagentsSection(agents);
  const list = moves.map(({ command, why }): Line => [cyan(command + fleetArgs), ` ${why}.`]);
  const caveat = moves.some(({ fixesLoss }) => !fixesLoss)
    ? [{ legend: 'Savings are by size. `memfleet report --usage` tells whether they pay on your sessions.' }]
    : [];
  return [
    ...named,
    summary,
    ...(list.length > 0 ? [{ parts: [{ heading: 'What would help most' }, { list }, ...caveat] }] : []),
    ...(signs ? [signsSection(signs)] : []),
  ];
}

const signsSection = ({ why, config }: NonNullable<Report['signs']>): ReportSection => ({
  parts: [
    { heading: 'Agents may be missing' },
    { list: [`${why}. If so, put this in .memfleetrc.json:`, cyan(JSON.stringify(config))] },
    {
      legend:
        'An entry can also have a model, env, settingSources and addDirs. "discover": false ends this note.',
    },
  ],
});

function formatSpared(spared: AgentReport['subagents'][number]['spared']): string {
  if (!spared?.length) return spared ? 'nothing' : 'it has no brief';
  return `${plural(
    sumOf(spared, ({ chars }) => chars),
    'char',
  )} in ${plural(spared.length, 'section')}`;
}

/** A named subagent carries its own prompt and memory on top of what all inherit, so it is the real cost of a spawn. */
function namedSubagentsSection(agents: AgentReport[]): ReportSection[] {
  const named = agents
    .flatMap(({ name, subagents }) =>
      subagents.filter(({ isNamed }) => isNamed).map((subagent) => ({ ...subagent, name })),
    )
    .sort((a, b) => b.each.chars - a.each.chars);
  // Agents share most definitions, so only the heaviest use of each is shown.
  const heaviest = uniqueBy(named, ({ type }) => type);
  if (heaviest.length === 0) return [];
  const hasBriefs = heaviest.some(({ spared }) => spared);
  const rows = heaviest.map(({ type, name, each, spawns, spared }) => [
    agents.length > 1 ? `${type} (of ${name})` : type,
    formatChars(each),
    `~${formatNumber(each.tokens)}`,
    spawns === null ? '?' : formatNumber(spawns),
    ...(hasBriefs ? [formatSpared(spared)] : []),
  ]);
  return [
    {
      parts: [
        { heading: plural(heaviest.length, 'named subagent'), aside: 'with all that a spawn is given' },
        {
          table: [
            [
              'Subagent',
              'Chars',
              'Tokens',
              'Spawns on record',
              ...(hasBriefs ? ['Its brief spares it'] : []),
            ],
            ...rows,
          ],
          alignRight: [1, 2, 3],
        },
        ...(hasBriefs ? [{ legend: '`memfleet report --sections` shows who gets each section.' }] : []),
      ],
    },
  ];
}
