import { basename } from 'node:path';
import { groupBy, sumOf } from '@memfleet/files';
import { chaptersOf } from '@memfleet/markdown';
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
  showPath,
  subagentBlocks,
} from '@memfleet/model';

/** Names and sizes for a chart. It has no text of the user's, unless that is asked for. */
export interface PictureNode {
  name: string;
  chars: number;
  text?: string;
  children?: PictureNode[];
}

export interface PictureCap {
  name: string;
  used: number;
  limit: number;
  unit: string;
}

export interface PictureThread {
  agent: string;
  /** `null` for the main thread. */
  subagent: string | null;
  /** From channel to file to section. Each is an index of `Picture.channels`, as most threads share most of them. */
  channels: number[];
  /** The fullest first. */
  caps: PictureCap[];
  /** How many blocks are of unknown size. */
  unknown: number;
}

export interface Picture {
  channels: (PictureNode & { holds: ChannelDescriptor['holds'] })[];
  threads: PictureThread[];
}

export function pictureOf(fleet: Fleet, { withText = false } = {}): Picture {
  const channels: Picture['channels'] = [];
  const indexes = new Map<string, number>();
  const indexOf = (node: Picture['channels'][number]) => {
    const key = JSON.stringify(node);
    if (!indexes.has(key)) indexes.set(key, channels.push(node) - 1);
    return indexes.get(key) as number;
  };
  const threads = fleet.selected.flatMap((agent) => {
    const context = contextOf(fleet, agent);
    const named = context.definitions
      .filter((definition) => definition !== context.role)
      .map(({ name }) => name);
    return [null, ...new Set(agent.bare ? [] : [DEFAULT_SUBAGENT, ...named])].map((subagent) => {
      const all = subagent ? subagentBlocks(context, subagent) : mainBlocks(context);
      const blocks = all.filter(loadedCharsOf);
      return {
        agent: agent.name,
        subagent,
        channels: [...groupBy(blocks, ({ channel }) => CHANNELS[channel])].map(([{ label, holds }, own]) =>
          indexOf({
            ...parent(
              label,
              own.map((block) => nodeOf(fleet, block, withText)),
            ),
            holds,
          }),
        ),
        caps: capsOf(context, blocks, subagent !== null),
        unknown: all.filter((block) => loadedCharsOf(block) === undefined).length,
      };
    });
  });
  return { channels, threads };
}

const parent = (name: string, children: PictureNode[]): PictureNode => ({
  name,
  chars: sumOf(children, ({ chars }) => chars),
  children,
});

/** A hook is named by its files, since its command may be the very text. */
function nameOf(fleet: Fleet, { channel, path, name, hook }: Block): string {
  const [printed] = hook?.run?.printed ?? [];
  if (CHANNELS[channel].holds === 'index') return basename(path);
  if (hook && !printed) return `a hook in ${showPath(fleet, path)}`;
  return name ?? CHANNELS[channel].sourceLabel ?? showPath(fleet, printed ?? path);
}

function nodeOf(fleet: Fleet, block: Block, withText: boolean): PictureNode {
  const { holds } = CHANNELS[block.channel];
  const name = nameOf(fleet, block);
  // The headings of an index are memory text, and a hook may print an index.
  const hasSections = withText ? holds !== 'listing' : holds === 'instructions' || holds === 'prompt';
  const chapters = hasSections && (withText || !isMemory(block)) ? chaptersOf(block.loaded ?? '') : [];
  if (chapters.length < 2)
    return { name, chars: loadedCharsOf(block) ?? 0, text: withText ? block.loaded : undefined };
  return parent(
    name,
    chapters.map(({ title, text }) => ({
      name: title || '(start)',
      chars: text.length,
      text: withText ? text : undefined,
    })),
  );
}

const isMemory = ({ path }: Block) => /[/\\]memor(?:y|ies)(?:\.md$|[/\\])/i.test(path);

/** For each channel the cap that is fullest. A file's cap in bytes is too far off to show, unless it is near. */
function capsOf(context: AgentContext, blocks: Block[], isSubagent: boolean): PictureCap[] {
  const share = ({ used, limit }: PictureCap) => used / limit;
  const ofChannels = [...groupBy(blocks, ({ channel }) => CHANNELS[channel])].flatMap(
    ([{ label, entry, capOf }, own]) =>
      (entry ? own.slice(0, 1) : own)
        .flatMap((block) => capOf?.(block, context) ?? [])
        .flatMap(({ used, ...cap }) => (used === null ? [] : { name: label, used, ...cap }))
        .filter((cap) => cap.unit !== 'bytes' || share(cap) > 0.5)
        .sort((a, b) => share(b) - share(a))
        .slice(0, 1),
  );
  const inherited = blocks.filter(({ channel }) => CHANNELS[channel].holds === 'instructions');
  const used = sumOf(inherited, (block) => loadedCharsOf(block) ?? 0);
  const budget = {
    name: 'inherited instructions',
    used,
    limit: inheritedBudgetOf(context.fleet),
    unit: 'chars',
  };
  return [...ofChannels, ...(isSubagent && used > 0 ? [budget] : [])].sort((a, b) => share(b) - share(a));
}
