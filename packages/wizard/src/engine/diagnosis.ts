import { isAbsolute } from 'node:path';
import { excerpt, formatNumber, groupBy, listOf, plural, sumOf, unique } from '@memfleet/base/files';
import { budgetsOf, type Finding, lint } from '@memfleet/lint';
import { CHANNELS, type ChannelDescriptor, type Fleet, showPath } from '@memfleet/model';
import { type AgentReport, type BlockReport, type Comparison, compareFleets, report } from '@memfleet/report';
import { formatChars } from '@memfleet/views/amounts';
import { bar } from '@memfleet/views/bar';
import { table } from '@memfleet/views/table';
import { bold, dim, green, type Line, red, sections, yellow } from '@memfleet/views/text';
import { leftAloneView } from './roster.ts';

const BAR_WIDTH = 6;
const isHook = ({ holds }: ChannelDescriptor) => holds === 'hook-output';
const isInheritedIndex = ({ holds, inherited }: ChannelDescriptor) => holds === 'index' && inherited;

/** What is wrong today: each agent against its caps, then lint's errors and warnings. */
export async function diagnosisOf(fleet: Fleet): Promise<Line[]> {
  const findings = (await lint(fleet)).findings.filter(({ severity }) => severity !== 'info');
  return sections([
    [verdictOn(findings), ...leftAloneView(fleet)],
    capsView(fleet, report(fleet).agents),
    ...[...groupBy(findings, ({ severity, message }) => severity + message).values()].map((alike) =>
      findingView(alike, fleet),
    ),
  ]);
}

function verdictOn(findings: Finding[]): Line {
  if (findings.length === 0) return green('Nothing is lost, leaked or over budget.');
  const losses = findings.filter(({ severity }) => severity === 'error').length;
  const kinds = [
    ...(losses > 0
      ? [plural(losses, 'problem that loses or leaks context', 'problems that lose or leak context')]
      : []),
    ...(findings.length > losses ? [plural(findings.length - losses, 'warning')] : []),
  ];
  return bold(`Today the fleet has ${kinds.join(', and ')}.`);
}

function findingView(alike: Finding[], fleet: Fleet): Line[] {
  const { severity, message } = alike[0] as Finding;
  const agents = unique(alike.flatMap((finding) => finding.agents));
  const shown = listOf(unique(alike.map(({ file }) => (isAbsolute(file) ? showPath(fleet, file) : file))), 3);
  const where = [
    ...(message.includes(agents[0] ?? '') ? [] : [listOf(agents, 3)]),
    ...(message.includes(shown) ? [] : [shown]),
  ];
  return [
    [
      severity === 'error' ? red('Lost or leaked: ') : yellow('Warning: '),
      message,
      dim(where.length > 0 ? ` (${where.join('; ')})` : ''),
    ],
  ];
}

function capsView(fleet: Fleet, agents: AgentReport[]): Line[] {
  const { inheritedBudget } = budgetsOf(fleet);
  const loads = compareFleets(fleet, fleet);
  const hasHooks = agents.some((agent) => fullest(agent, isHook));
  const rows = agents.map((agent, index): Line[] => {
    const instructions = sumOf(agent.blocks, ({ channel, loadedChars }) =>
      CHANNELS[channel].holds === 'instructions' ? (loadedChars ?? 0) : 0,
    );
    const daily = agent.spawns ? `~${formatNumber(agent.spawns.tokensPerDay)}` : '?';
    return [
      excerpt(agent.name, 12),
      capCell(fullest(agent, isInheritedIndex)),
      [bar(instructions, inheritedBudget, BAR_WIDTH), ` ${formatNumber(instructions)}`],
      formatChars((loads[index] as Comparison).before.eachSubagent),
      hasHooks ? capCell(fullest(agent, isHook)) : daily,
    ];
  });
  const head = [
    'Agent',
    'Memory index',
    'Instructions',
    'Each spawn',
    hasHooks ? 'Fullest hook' : 'Tokens a day',
  ];
  return [
    ...table([head.map(bold), ...rows], hasHooks ? [3] : [3, 4]),
    dim('Sizes are in chars. A spawn is one start of a subagent. ! is over the limit.'),
  ];
}

type Cap = NonNullable<BlockReport['cap']> & { used: number };

function fullest(
  { blocks }: AgentReport,
  isChannel: (channel: ChannelDescriptor) => boolean,
): Cap | undefined {
  const caps = blocks.flatMap(({ channel, cap, loadedChars }) =>
    isChannel(CHANNELS[channel]) && cap?.used && loadedChars ? [{ ...cap, used: cap.used }] : [],
  );
  return caps.sort((a, b) => b.used / b.limit - a.used / a.limit)[0];
}

function capCell(cap: Cap | undefined): Line {
  if (!cap) return dim('none');
  const amount =
    cap.unit === 'lines' ? `${cap.used}/${cap.limit} lines` : `${Math.round((cap.used / cap.limit) * 100)}%`;
  return [bar(cap.used, cap.limit, BAR_WIDTH), ` ${amount}`];
}
