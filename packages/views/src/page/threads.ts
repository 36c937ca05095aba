import { join } from 'node:path';
import { formatNumber, groupBy, plural, sumOf } from '@memfleet/base/files';
import { chaptersOf } from '@memfleet/base/markdown';
import {
  type AgentContext,
  type Block,
  CHANNELS,
  type ChannelDescriptor,
  contextOf,
  DEFAULT_SUBAGENT,
  type Fleet,
  inheritedBudgetOf,
  loadedCharsOf,
  mainBlocks,
  subagentBlocks,
} from '@memfleet/model';
import { findBrief } from '@memfleet/model/hook-script';
import type { AgentReport, Amount, Origin, Report } from '@memfleet/report';
import { splitBrief } from '@memfleet/slim';
import { formatChars } from '../amounts.ts';
import { chars, count, estimate } from './cells.ts';
import type { Cap, Piece, Row, Threads } from './data.ts';
import type { Names } from './names.ts';

const SERIES: Record<ChannelDescriptor['holds'], string> = {
  instructions: 'instructions',
  listing: 'listings',
  index: 'memory',
  prompt: 'prompts',
  'hook-output': 'hooks',
  mcp: 'MCP',
  'git-state': 'git',
};

/** A block, or one section of it. */
export interface Given extends Origin {
  chars: number;
  text: string | undefined;
  /** A brief's copy of the text. */
  isCopy?: boolean;
}

export interface Thread {
  name: string;
  agent: AgentReport;
  isSubagent: boolean;
  total: Amount;
  /** What it has at its start. The output of a hook that runs on every turn is not among it. */
  given: Given[];
  caps: Cap[];
}

export const threadName = (fleet: Fleet, agent: string, thread: string): string =>
  fleet.selected.length > 1 ? `${agent} › ${thread}` : thread;

/** Each main thread, and each subagent that has a definition or was spawned. The largest comes first. */
export function threadsOf(fleet: Fleet, { agents }: Report, names: Names): Thread[] {
  const divided = new Map<Block, Given[]>();
  const divide = (block: Block) =>
    divided.get(block) ?? divided.set(block, partsOf(fleet, block, names)).get(block) ?? [];
  const threads = fleet.selected.flatMap((one, index) => {
    const context = contextOf(fleet, one);
    const agent = agents[index] as AgentReport;
    const thread = (name: string, total: Amount, all: Block[], isSubagent: boolean): Thread => {
      const blocks = all.filter(loadedCharsOf);
      return {
        name: threadName(fleet, names.agent(agent.name), name),
        agent,
        isSubagent,
        total,
        given: blocks.filter(({ channel }) => CHANNELS[channel].paid !== 'turn').flatMap(divide),
        caps: capsOf(context, blocks, isSubagent),
      };
    };
    const subagents = agent.subagents.filter(
      ({ type, isNamed, spawns }) => !one.bare && (isNamed || spawns || type === DEFAULT_SUBAGENT),
    );
    return [
      thread('main thread', agent.totals.session, mainBlocks(context), false),
      ...subagents.map(({ type, each }) =>
        thread(names.subagent(type), each, subagentBlocks(context, type), true),
      ),
    ];
  });
  return threads.sort((a, b) => b.total.chars - a.total.chars);
}

function partsOf({ root }: Fleet, block: Block, names: Names): Given[] {
  const { channel, path, name, hook, loaded = '' } = block;
  const divided = (source: Omit<Given, 'section' | 'chars' | 'text'> & { path: string }, whole: string) => {
    const chapters = names.isPublic(source.path) ? chaptersOf(whole) : [];
    return chapters.length > 1
      ? chapters.map(({ title, text }) => ({ ...source, section: title || null, chars: text.length, text }))
      : [{ ...source, section: null, chars: whole.length, text: whole }];
  };
  if (channel === 'agent-prompt' && findBrief(loaded)) {
    const { own, copies } = splitBrief(loaded);
    return [
      {
        channel,
        path,
        section: null,
        chars: loaded.length - sumOf(copies, ({ text }) => text.length),
        text: own,
      },
      ...copies.flatMap(({ file, text }) =>
        divided({ channel: 'claude-md', path: join(root, file), isCopy: true }, text),
      ),
    ];
  }
  if (loaded && !name && ['instructions', 'prompt'].includes(CHANNELS[channel].holds))
    return divided({ channel, path }, loaded);
  const source = { channel, path: hook?.run?.printed[0] ?? path, section: name ?? null };
  return [{ ...source, chars: loadedCharsOf(block) ?? 0, text: block.loaded }];
}

/** The fullest cap of each channel. A file's cap in bytes is shown only once half of it is used. */
function capsOf(context: AgentContext, blocks: Block[], isSubagent: boolean): Cap[] {
  const cap = (name: string, used: number, limit: number, unit: string): Cap => ({
    name,
    text: `${formatNumber(used)} of ${formatNumber(limit)} ${unit}`,
    share: used / limit,
  });
  const fullestFirst = (a: Cap, b: Cap) => b.share - a.share;
  const ofChannels = [...groupBy(blocks, ({ channel }) => CHANNELS[channel])].flatMap(
    ([{ label, entry, capOf }, own]) =>
      (entry ? own.slice(0, 1) : own)
        .flatMap((block) => capOf?.(block, context) ?? [])
        .flatMap(({ used, limit, unit }) =>
          used === null || (unit === 'bytes' && used < limit / 2) ? [] : cap(label, used, limit, unit),
        )
        .sort(fullestFirst)
        .slice(0, 1),
  );
  const inherited = sumOf(blocks, (block) =>
    CHANNELS[block.channel].holds === 'instructions' ? (loadedCharsOf(block) ?? 0) : 0,
  );
  const budget = cap('inherited instructions', inherited, inheritedBudgetOf(context.fleet), 'chars');
  return [...ofChannels, ...(isSubagent && inherited > 0 ? [budget] : [])].sort(fullestFirst);
}

const barOf = (given: Given[]) =>
  Object.keys(SERIES).map((kind) =>
    sumOf(given, (one) => (CHANNELS[one.channel].holds === kind ? one.chars : 0)),
  );

export function threadsPart(threads: Thread[], names: Names): Threads {
  const pieces: Piece[] = [];
  const indexes = new Map<Given, number>();
  const alike = new Map<string, number>();
  const indexOf = (given: Given) => {
    if (indexes.has(given)) return indexes.get(given) as number;
    const { channel, path, isCopy, text } = given;
    const { name, detail } = names.piece(given);
    const piece: Piece = {
      name,
      detail: isCopy ? `${detail}, in its brief` : detail,
      group: path && CHANNELS[channel].holds === 'instructions' ? names.file(path) : channel,
      cells: [count(given.chars)],
      bar: barOf([given]),
      text: names.showsAll ? text : undefined,
    };
    const key = JSON.stringify(piece);
    const index = alike.get(key) ?? pieces.push(piece) - 1;
    alike.set(key, index);
    indexes.set(given, index);
    return index;
  };
  const idOf = (index: number) => `thread-${index + 1}`;
  const rows = threads.map(({ name, total, given, caps: [cap] }, index): Row => {
    const fullest = cap && { text: `${Math.round(100 * cap.share)}% ${cap.name}`, value: cap.share };
    return {
      name,
      link: `#${idOf(index)}`,
      bar: barOf(given),
      cells: [
        chars(total),
        estimate(total.tokens),
        fullest ? { ...fullest, isAlarming: cap.share > 1 } : { text: '', value: null },
      ],
    };
  });
  const insides = threads.map(({ name, agent, isSubagent, total, given, caps }, index) => ({
    id: idOf(index),
    title: `Inside ${name}`,
    summary: [
      `${formatChars(total)} chars at the start of ${isSubagent ? 'each spawn' : 'a session'}.`,
      !isSubagent &&
        formatChars(agent.totals.turn) !== '0' &&
        `Hooks add ${formatChars(agent.totals.turn)} chars to every turn.`,
      total.unknown > 0 && `Not shown: ${plural(total.unknown, 'block')} of unknown size.`,
    ]
      .filter(Boolean)
      .join(' '),
    caps,
    pieces: given.map(indexOf),
  }));
  const table = {
    title: 'What each thread starts with',
    note: 'Choose a name to look inside.',
    heads: ['Thread', 'Chars', 'Tokens', 'Fullest cap or budget'],
    series: Object.values(SERIES),
    rows,
  };
  return { table, pieces, insides };
}
