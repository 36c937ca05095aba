import { type Block, CHANNELS, type Channel, loadedCharsOf } from '@memfleet/model';
import { comparable, comparableIndex } from './arrived.ts';

/** One block as the model has it, beside what the client sent. */
export interface Check {
  channel: Channel;
  path: string;
  /** The skill, subagent or MCP server. */
  name?: string;
  command?: string;
  /** `null` where the model cannot know. */
  expectedChars: number | null;
  arrivedChars: number;
  /** `measured`: the model had no expectation to check. */
  status: 'match' | 'mismatch' | 'measured';
  /** What a hook that cannot be read really printed. */
  output?: string;
}

/** A check, and the text of the request that it accounts for. */
export interface Checked extends Check {
  arrived: string;
}

export function check(block: Block, arrived: string): Checked {
  const { channel, path, name, loaded } = block;
  const expectedChars = loadedCharsOf(block) ?? null;
  const result = { channel, path, name, expectedChars, arrivedChars: arrived.length, arrived };
  if (expectedChars === null || (block.varies && arrived)) return { ...result, status: 'measured' };
  const plain = CHANNELS[channel].holds === 'index' ? comparableIndex : comparable;
  const isSame = loaded === undefined ? expectedChars === arrived.length : plain(loaded) === plain(arrived);
  // The marks that the client adds to the text, or takes from it, are not counted.
  return isSame
    ? { ...result, arrivedChars: expectedChars, status: 'match' }
    : { ...result, status: 'mismatch' };
}

export const unexpected = (channel: Channel, path: string, text: string, name?: string): Checked =>
  check({ channel, path, name, text, loaded: '' }, text);
