import { excerpt, formatNumber, listOf, mayHoldCredential, plural } from '@memfleet/files';
import { CHANNELS } from '@memfleet/model';
import type { AgentReport, BlockReport } from '@memfleet/report';
import { formatChars } from './amounts.ts';
import { bar } from './bar.ts';
import type { Section } from './document.ts';
import { dim, type Line, yellow } from './text.ts';
import { branch } from './tree.ts';

const BAR_WIDTH = 8;
const known = (value: number | null) => (value === null ? '?' : formatNumber(value));

export function agentSection(agent: AgentReport, show: (path: string) => string): Section {
  const nameOf = ({ channel, command, prints, path }: BlockReport) => {
    if (command === undefined) return CHANNELS[channel].sourceLabel ?? show(path);
    return prints?.length ? `prints ${listOf(prints.map(show), 1)}` : `$ ${excerpt(command, 40)}`;
  };
  // A spare hook that has nothing to print is not a fault.
  const blocks = agent.blocks.filter(({ loadedChars, note }) => loadedChars !== 0 || note);
  const arriving = blocks.filter(({ loadedChars }) => loadedChars !== 0);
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
  const notes = blocks.flatMap((block): Line[] =>
    block.note
      ? [[yellow(block.loadedChars === 0 ? 'Not loaded: ' : 'Note: '), `${nameOf(block)}: ${block.note}.`]]
      : [],
  );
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

const shortened = (name: string) =>
  name.length > 36 && !mayHoldCredential(name) ? `${name.slice(0, 10)}…${name.slice(-25)}` : name;

function capBar(cap: BlockReport['cap']): Line {
  if (!cap) return '';
  const label =
    cap.unit === 'bytes' ? `${cap.limit / 1024 / 1024} MiB` : `${formatNumber(cap.limit)} ${cap.unit}`;
  if (cap.used === null) return `${'?'.padEnd(BAR_WIDTH + 1)} ${label}`;
  return [bar(cap.used, cap.limit, BAR_WIDTH), ` ${label}`];
}

function totalLines({ totals, subagents, spawns }: AgentReport): Line[] {
  const amount = (total: AgentReport['totals']['turn']) =>
    `${formatChars(total)} chars (~${formatNumber(total.tokens)} tokens)`;
  const types = subagents
    .filter(({ type, spawns: count }) => count || !['general-purpose', 'Explore', 'Plan'].includes(type))
    .map(
      ({ type, each, spawns: count }) =>
        `${type} ${formatChars(each)} chars${count ? ` × ${formatNumber(count)}` : ''}`,
    );
  const period = spawns?.days ? ` in ${plural(spawns.days, 'day')}` : '';
  return [
    `Once a session: ${amount(totals.session)}. Every turn: ${amount(totals.turn)}. Every spawn: ${amount(totals.spawn)}.`,
    ...(types.length > 0 ? [`Subagents${period}: ${types.join(', ')}.`] : []),
  ];
}
