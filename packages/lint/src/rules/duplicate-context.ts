import { excerpt, formatNumber, memoize, sumOf } from '@memfleet/base/files';
import type { Block, Fleet } from '@memfleet/model';
import { type AgentContext, CHANNELS, showPath } from '@memfleet/model';
import { hasMovedText } from '@memfleet/slim';
import type { AgentProblem, Rule } from '../rule.ts';
import { forEachAgent } from '../rule.ts';
import { locationOfText, textBlocksOf } from '../shared/blocks.ts';
import { locationOfHook, settingsWithHook } from '../shared/hooks.ts';
import { listedTwice } from './duplicate-context/listed-twice.ts';
import { intersect, sketchOf } from './duplicate-context/sketch.ts';

/** Shorter lines, such as headings and fences, repeat by chance. */
const SHORTEST_LINE = 20;
const LEAST_CHARS = 300;
const LEAST_OF_WHOLE_BLOCK = 60;
const STYLE = {
  'style.md': 'Indent with tabs, and keep each line under 100 chars.\nName each test after what it shows.\n',
};

export const duplicateContext: Rule = {
  id: 'duplicate-context',
  summary: 'The same text reaches an agent twice.',
  explanation:
    'Mostly a file that is both imported and printed by a hook, or a section copied from the root CLAUDE.md. A warning once two sources share 300 chars in whole lines, or once one repeats all of the other. So it is for skills, commands and subagents that are listed from a plugin, and again from your own folders or another plugin. That is info if only their names are the same.',
  check(contexts, fleet) {
    // Most blocks are given to many agents.
    const [linesIn, sketchIn] = [memoize(linesOf), memoize((text: string) => sketchOf(text, SHORTEST_LINE))];
    return forEachAgent((context) => [...duplicatesIn(context, linesIn, sketchIn), ...listedTwice(context)])(
      contexts,
      fleet,
    );
  },
  examples: () => ({
    bad: { 'CLAUDE.md': '@style.md\n', ...STYLE, ...settingsWithHook('SessionStart', 'cat style.md') },
    good: { 'CLAUDE.md': '@style.md\n', ...STYLE },
  }),
};

interface Source {
  block: Block;
  lines: Set<string>;
}

function duplicatesIn(
  context: AgentContext,
  linesIn: typeof linesOf,
  sketchIn: (text: string) => Set<number>,
): AgentProblem[] {
  const blocks = textBlocksOf(context).filter(({ channel }) => CHANNELS[channel].holds !== 'listing');
  const sketches = blocks.map(({ loaded }) => sketchIn(loaded));
  const sourceOf = (block: (typeof blocks)[number]) => ({ block, lines: linesIn(block.loaded) });
  return blocks.flatMap((block, index) =>
    blocks
      .filter(
        (_, other) =>
          other < index && intersect(sketches[other] as Set<number>, sketches[index] as Set<number>),
      )
      .flatMap((earlier) => overlapOf(context.fleet, sourceOf(earlier), sourceOf(block)) ?? [])
      .slice(0, 1),
  );
}

function linesOf(text: string): Set<string> {
  const lines = new Set<string>();
  for (const line of text.split('\n')) {
    const words = line.trim();
    if (words.length >= SHORTEST_LINE && (/[a-z]/.test(words) || /\p{L}/u.test(words))) lines.add(words);
  }
  return lines;
}

function overlapOf(fleet: Fleet, first: Source, second: Source): AgentProblem | undefined {
  // The parts of a generated hook repeat the same labels.
  if (first.block.hook?.run?.generated && second.block.hook?.run?.generated) return undefined;
  // Format 1 of slim repeated hard rules on purpose. `brief-stale` tells such a project what to do.
  const isMainOnly = ({ hook, channel }: Block) =>
    channel === 'output-style' || hook?.run?.generated?.group === 'instructions';
  if (isMainOnly(second.block) && first.block.instruction && hasMovedText(fleet)) return undefined;
  const [fewer, more] = first.lines.size < second.lines.size ? [first, second] : [second, first];
  const inBoth = [...fewer.lines].filter((line) => more.lines.has(line));
  const chars = sumOf(inBoth, (line) => line.length);
  if (chars < (inBoth.length === fewer.lines.size ? LEAST_OF_WHOLE_BLOCK : LEAST_CHARS)) return undefined;
  const nameOf = ({ hook, path }: Block) =>
    `${hook ? `a ${hook.event} hook in ` : ''}${showPath(fleet, path)}`;
  const { hook } = second.block;
  return {
    ...(hook ? locationOfHook(hook) : locationOfText(fleet, second.block, inBoth[0] as string)),
    subject: `${hook?.command ?? ''} ${nameOf(first.block)}`,
    severity: 'warning',
    message: `The model gets ${formatNumber(chars)} chars twice: from here, and from ${nameOf(first.block)}. They start with "${excerpt(inBoth[0] as string, 50)}".`,
    fix: 'Keep the text in one of the two.',
    size: chars,
  };
}
