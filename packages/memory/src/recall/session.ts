import fs from 'node:fs';
import { SESSION_PREFIX } from '@memfleet/model';
import type { Cache } from './cache.ts';

interface Stored {
  /** How much of the transcript has been searched for a compaction. */
  offset: number;
  /** The memories that the conversation holds, and those that a compaction has taken out of it. */
  given: string[];
  earlier: string[];
}

/** Quoted text cannot match this, since the transcript escapes its quotation marks. */
const COMPACTION = '"subtype":"compact_boundary"';
/** A transcript that has grown by more than this must have been compacted, so it is not read. */
const MOST_BYTES = 64 * 1024 * 1024;

/** The memories that a session has been given since its last compaction. */
export function sessionOf(cache: Cache, id: string, transcript: string) {
  const offset = fs.statSync(transcript, { throwIfNoEntry: false })?.size ?? 0;
  const stored = cache.read<Stored>(SESSION_PREFIX, id);
  const isCompacted = stored !== undefined && hasCompaction(transcript, stored.offset, offset);
  const { given = [], earlier = [] } = stored ?? {};
  return {
    has: (key: string): boolean => !isCompacted && given.includes(key),
    add(keys: string[]): void {
      const now = isCompacted
        ? { given: keys, earlier: [...earlier, ...given] }
        : { given: [...given, ...keys], earlier };
      if (stored || keys.length > 0) cache.write(SESSION_PREFIX, id, { offset, ...now } satisfies Stored);
    },
  };
}

function hasCompaction(transcript: string, from: number, to: number): boolean {
  if (to <= from || to - from > MOST_BYTES) return to > from;
  const [bytes, descriptor] = [Buffer.allocUnsafe(to - from), fs.openSync(transcript, 'r')];
  const length = fs.readSync(descriptor, bytes, { position: from });
  fs.closeSync(descriptor);
  return bytes.subarray(0, length).includes(COMPACTION);
}
