import { excerpt, formatNumber, groupBy, plural, sumOf } from '@memfleet/files';
import { CHANNELS } from '@memfleet/model';
import type { AgentUsage, BlockCost, Usage } from '@memfleet/report';
import type { Part, ReportSection } from './document.ts';
import { cyan, type Line } from './text.ts';

const MOST_BLOCKS = 12;
const NO_AGENT = 'not told apart';

type Tokens = AgentUsage['measured']['tokens'];
type Show = (path: string) => string;

const TOKEN_HEADS = ['Written to cache', 'Read from cache', 'Other input', 'Output'];
const cellsOf = ({ cacheWrite, cacheRead, input, output }: Tokens) =>
  [cacheWrite, cacheRead, input, output].map(formatNumber);

const ROUNDED = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const about = (tokens: number) => `~${ROUNDED.format(tokens)}`;

export function usageSections({ since, agents, transcripts }: Usage, show: Show): ReportSection[] {
  const heading = `Usage since ${since.slice(0, 16).replace('T', ' ')} UTC`;
  if (agents.length === 0)
    return [
      {
        parts: [
          { heading },
          { list: ['No transcript on this machine has a request of these agents in that period.'] },
        ],
      },
    ];
  const rows = agents.map(({ name, measured: { sessions, subagents, tokens, cost } }) => [
    name ?? NO_AGENT,
    formatNumber(sessions),
    formatNumber(sumOf(subagents, ({ spawns }) => spawns)),
    ...cellsOf(tokens),
    cost ? `$${cost.usd.toFixed(2)}${cost.sessions < sessions ? '+?' : ''}` : '?',
  ]);
  const hasCost = agents.some(({ measured }) => measured.cost);
  const columns = hasCost ? 8 : 7;
  const legends = [
    hasCost &&
      "Cost is the client's own figure, at list prices. +? leaves out sessions that have none, or that began before the period.",
    agents.some(({ name }) => name === null) &&
      `"${NO_AGENT}" has the sessions of agents that are gone, or that start alike.`,
    transcripts.skippedLines > 0 &&
      `${plural(transcripts.skippedLines, 'damaged line')} of the transcripts could not be read.`,
  ];
  return [
    {
      parts: [
        { heading, aside: 'measured, in tokens' },
        {
          table: [['Agent', 'Sessions', 'Spawns', ...TOKEN_HEADS, 'Cost'], ...rows].map((row) =>
            row.slice(0, columns),
          ),
          alignRight: [1, 2, 3, 4, 5, 6, 7],
        },
        ...legends.flatMap((legend) => (legend ? { legend } : [])),
      ],
    },
    ...agents.flatMap((agent) => [measuredSection(agent), ...estimatedSection(agent, show)]),
  ];
}

function measuredSection({ name, measured: { main, subagents, other, change } }: AgentUsage): ReportSection {
  const rows = [
    ['main thread', '', formatNumber(main.requests), ...cellsOf(main.tokens)],
    ...subagents.map(({ type, spawns, requests, tokens }) => [
      type,
      formatNumber(spawns),
      formatNumber(requests),
      ...cellsOf(tokens),
    ]),
    ...(Object.values(other).some(Boolean) ? [['compaction and the like', '', '?', ...cellsOf(other)]] : []),
  ];
  const sample = (one: { tokens: number; spawns: number } | null) =>
    one ? `${formatNumber(one.tokens)} (${plural(one.spawns, 'spawn')})` : 'no spawn';
  const beforeAndSince: Part[] = change
    ? [
        {
          list: [
            `The first request of a spawn, before and since \`memfleet ${change.command}\` on ${change.time.slice(0, 10)}:`,
          ],
        },
        {
          table: [
            ['Subagent', 'Median before', 'Median since'],
            ...change.firstRequests.map(({ type, before, since }) => [type, sample(before), sample(since)]),
          ],
          alignRight: [1, 2],
        },
      ]
    : [];
  return {
    folded: true,
    parts: [
      { heading: name ?? NO_AGENT, aside: 'measured' },
      { table: [['Thread', 'Spawns', 'Requests', ...TOKEN_HEADS], ...rows], alignRight: [1, 2, 3, 4, 5, 6] },
      ...beforeAndSince,
    ],
  };
}

function estimatedSection(
  { name, estimated: { blocks, rest, assumedThreads, moves } }: AgentUsage,
  show: Show,
): ReportSection[] {
  if (blocks.length === 0) return [];
  const groups = [
    ...groupBy(blocks, (block) => (CHANNELS[block.channel].entry ? block.channel : block)).values(),
  ];
  const total = (group: BlockCost[]) => sumOf(group, ({ tokens }) => tokens);
  groups.sort((a, b) => total(b) - total(a));
  const figures = (group: BlockCost[]) =>
    (['tokens', 'written', 'read', 'inSubagents'] as const).map((key) =>
      about(sumOf(group, (block) => block[key])),
    );
  const smaller = groups.slice(MOST_BLOCKS);
  const rows = [
    ...groups.slice(0, MOST_BLOCKS).map((group) => [labelOf(group, show), ...figures(group)]),
    ...(smaller.length > 0 ? [[`${smaller.length} smaller ones`, ...figures(smaller.flat())]] : []),
    ["the conversation, tools and the client's own text", about(rest)],
  ];
  const savings = moves
    .filter(({ tokens }) => tokens > 0)
    .map(
      ({ command, tokens }): Line => [
        command === 'memfleet lint' ? 'The setting from ' : '',
        cyan(command),
        ` would have saved ${about(tokens)} tokens.`,
      ],
    );
  return [
    {
      folded: true,
      parts: [
        { heading: name ?? NO_AGENT, aside: 'estimated: what those requests carried' },
        { table: [['Text', 'Tokens', 'Written', 'Read', 'In subagents'], ...rows], alignRight: [1, 2, 3, 4] },
        ...(assumedThreads > 0
          ? [
              {
                legend: `The transcripts of ${plural(assumedThreads, 'thread')} do not say what was loaded, so today's files stand in.`,
              },
            ]
          : []),
        ...(savings.length > 0 ? [{ list: savings }] : []),
      ],
    },
  ];
}

function labelOf(group: BlockCost[], show: Show): string {
  const { channel, path, section } = group[0] as BlockCost;
  const { label, entry = '', holds, arrivesAs } = CHANNELS[channel];
  if (group.length > 1) return `${label}: ${plural(group.length, entry)}`;
  if (holds === 'index' && arrivesAs === 'file') return `${label} index`;
  const source = [arrivesAs === 'file' ? undefined : label, path && show(path)].filter(Boolean).join(': ');
  return section ? `${source} › ${excerpt(section, 40)}` : source;
}
