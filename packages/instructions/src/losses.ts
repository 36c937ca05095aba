import { excerpt, MemfleetError } from '@memfleet/base/files';
import {
  type Agent,
  type Block,
  CHANNELS,
  contextOf,
  type Fleet,
  mainBlocksFromFiles,
  subagentBlocksFromFiles,
} from '@memfleet/model';
import { HOOK_CAP } from '@memfleet/model/hook-script';

/** A thread that a plan must not take instructions from. */
export interface Reader {
  agent: Agent;
  /** Undefined for the main thread. */
  subagent?: string;
  /** Texts that the plan says it no longer gets. */
  spared?: string[];
}

const IMPORT = /(?<![\p{L}\p{N}])@[\w.~/-]/u;
const LINK_TARGET = /\]\([^)]*\)|\]:.*|\b(?:href|src)=\S+/g;

/**
 * The lines in a form that a move does not change. Very long lines are left out because a hook cuts them, and imports
 * because they may become pointers.
 */
const comparableLines = (text: string): string[] =>
  text
    .replace(/<!--[\s\S]*?-->/g, '')
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line.length < HOOK_CAP / 2 && /[\p{L}\p{N}]/u.test(line) && !IMPORT.test(line))
    .map((line) => line.replace(LINK_TARGET, ']'));

function blocksFor(fleet: Fleet, { agent, subagent }: Reader): Block[] {
  const context = contextOf(fleet, agent);
  return subagent ? subagentBlocksFromFiles(context, subagent) : mainBlocksFromFiles(context);
}

/** The first line of the agent's instructions that this reader would not get after a plan. */
export function firstLoss(before: Fleet, after: Fleet, reader: Reader): string | undefined {
  const arriving = blocksFor(after, reader).map(({ loaded = '' }) => loaded);
  // A hook joins files, so what looks like one comment may start in one file and end in the next.
  const texts = [...arriving, ...(reader.spared ?? [])].flatMap((text) =>
    text.includes('<!--') ? [text, ...text.split('\n')] : text,
  );
  const accounted = new Set(texts.flatMap(comparableLines));
  return mainBlocksFromFiles(contextOf(before, reader.agent))
    .filter(({ channel }) => CHANNELS[channel].holds === 'instructions')
    .flatMap(({ loaded = '' }) => comparableLines(loaded))
    .find((line) => !accounted.has(line));
}

/** Refuses a plan that takes a line of instructions from a reader without saying so. */
export function assertNothingLost(before: Fleet, after: Fleet, readers: Reader[], nextStep: string): void {
  for (const reader of readers) {
    const line = firstLoss(before, after, reader);
    if (line === undefined) continue;
    const who = reader.subagent ? `the subagent ${reader.subagent}` : 'the main thread';
    throw new MemfleetError(`${who} of ${reader.agent.name} would lose "${excerpt(line)}"`, {
      code: 'unsafe-change',
      nextStep,
    });
  }
}
