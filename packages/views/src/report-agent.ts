import { basename } from 'node:path';
import {
  excerpt,
  formatNumber,
  groupBy,
  listOf,
  mayHoldCredential,
  plural,
  sumOf,
  unique,
} from '@memfleet/base/files';
import { CHANNELS } from '@memfleet/model';
import type { AgentReport, BlockReport } from '@memfleet/report';
import { formatChars } from './amounts.ts';
import { bar } from './bar.ts';
import type { ReportSection } from './document.ts';
import { dim, type Line, yellow } from './text.ts';
import { branch } from './tree.ts';

const BAR_WIDTH = 8;
const known = (value: number | null) => (value === null ? '?' : formatNumber(value));

export function agentSection(agent: AgentReport, show: (path: string) => string): ReportSection {
  const nameOf = ({ channel, command, prints, path, name, plugin }: BlockReport) => {
    if (name !== undefined) return name;
    if (plugin && command !== undefined) return `a hook of ${plugin}`;
    if (command === undefined) return CHANNELS[channel].sourceLabel ?? show(path);
    if (!prints?.length) return `$ ${excerpt(command, 40)}`;
    // The column has no room for two paths.
    const files = prints.map((file) => (prints.length > 1 ? basename(file) : show(file)));
    return `prints ${listOf(files, 1)}`;
  };
  // A spare hook that has nothing to print is not a fault.
  const blocks = agent.blocks.filter(({ loadedChars, note }) => loadedChars !== 0 || note);
  const arriving = summed(blocks.filter(({ loadedChars }) => loadedChars !== 0));
  const rows = arriving.map((block, index) => [
    CHANNELS[block.channel].label,
    [dim(branch(arriving, index)), shortened(nameOf(block))],
    known(block.chars),
    block.loadedChars === block.chars && block.chars !== null ? 'all' : known(block.loadedChars),
    block.tokens === null ? '?' : `~${formatNumber(block.tokens)}`,
    capBar(block.cap),
    block.cached ? 'yes' : 'no',
    block.subagent
      ? `${block.subagent} only`
      : block.paid === 'spawn'
        ? 'only'
        : block.inherited
          ? 'yes'
          : 'no',
  ]);
  const withNotes = blocks.filter(({ note }) => note);
  const notes = [
    ...groupBy(withNotes, (block) => (block.name ? `${block.channel} ${block.note}` : block)).values(),
  ].map((group): Line => {
    const { loadedChars, note } = group[0] as BlockReport;
    const names = listOf(unique(group.map(nameOf)), 4);
    return [yellow(loadedChars === 0 ? 'Not loaded: ' : 'Note: '), `${names}: ${note}.`];
  });
  const head = ['Channel', 'Source', 'Chars', 'Loads', 'Tokens', 'Cap', 'Cached', 'Subagents'];
  return {
    folded: true,
    parts: [
      { heading: agent.name, aside: `starts in ${show(agent.dir)}` },
      rows.length > 0 ? { table: [head, ...rows], alignRight: [2, 3, 4] } : { legend: 'Nothing loads.' },
      { list: [...notes, ...totalLines(agent)] },
    ],
  };
}

/** Sums the entries of each listing into one row. */
function summed(blocks: BlockReport[]): BlockReport[] {
  const keyOf = (block: BlockReport) => (CHANNELS[block.channel].entry ? block.channel : block);
  return [...groupBy(blocks, keyOf).values()].map((group) => {
    const first = group[0] as BlockReport;
    const sum = (key: 'chars' | 'loadedChars' | 'tokens') => sumOf(group, (block) => block[key] ?? 0);
    const name = plural(group.length, CHANNELS[first.channel].entry ?? '');
    return group.length === 1
      ? first
      : { ...first, name, chars: sum('chars'), loadedChars: sum('loadedChars'), tokens: sum('tokens') };
  });
}

const shortened = (name: string) =>
  name.length > 36 && !mayHoldCredential(name) ? `${name.slice(0, 10)}…${name.slice(-25)}` : name;

function capBar(cap: BlockReport['cap']): Line {
  if (!cap) return '';
  const label =
    cap.unit === 'bytes' ? `${cap.limit / 1024 / 1024} MiB` : `${formatNumber(cap.limit)} ${cap.unit}`;
  if (cap.used === null) return `${'?'.padEnd(BAR_WIDTH + 1)} ${label}`;
  return [bar(cap.used, cap.limit, BAR_WIDTH), ` ${label}`];
}

function totalLines({ totals, apart, subagents, spawns }: AgentReport): Line[] {
  const amount = (total: AgentReport['totals']['turn']) =>
    `${formatChars(total)} chars (~${formatNumber(total.tokens)} tokens)`;
  const types = subagents
    .filter(
      ({ type, spawns: count }) => count || !['general-purpose', 'Explore', 'Plan', 'fork'].includes(type),
    )
    .map(
      ({ type, each, spawns: count }) =>
        `${type} ${formatChars(each)} chars${count ? ` × ${formatNumber(count)}` : ''}`,
    );
  const own = ({ prompt, builtIn, wrapping }: AgentReport['apart']['spawn']) =>
    formatNumber(Math.round((prompt + builtIn + wrapping) / 100) * 100);
  const period = spawns?.days ? ` in ${plural(spawns.days, 'day')}` : '';
  return [
    `Once a session: ${amount(totals.session)}. Every turn: ${amount(totals.turn)}. Every spawn: ${amount(totals.spawn)}.`,
    dim(
      `Apart from these and its tools, the client adds about ${own(apart.session)} chars of its own to a session, and ${own(apart.spawn)} to a spawn.`,
    ),
    ...(types.length > 0 ? [`Subagents${period}: ${types.join(', ')}.`] : []),
  ];
}
