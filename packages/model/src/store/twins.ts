import { type Memory, noteOf, type Store } from './read.ts';
import type { Receipt } from './record.ts';
import { hasSameEntries, hasSameFile, versionOf } from './version.ts';

/** The target store's copy of an incoming memory, and what to do with its file and its entries. */
export interface Twin {
  memory: Memory;
  file: 'keep' | 'replace';
  entries: 'keep' | 'replace' | 'add';
}

/**
 * Finds the target's copy of each incoming memory. The side that changed since the receipt wins. If both files changed,
 * they are treated as two memories from then on.
 */
export function twinsIn(to: Store, from: Store, memories: Memory[], earlier: ReadonlyMap<string, Receipt>) {
  const byId = new Map(to.memories.map((memory) => [memory.id, memory]));
  const twins = new Map<Memory, Twin>();
  // An undo may have put a moved memory back under another name.
  const formerIds = new Map(
    [...earlier].flatMap(([id, { isMoved, sent }]) => (isMoved ? [[sent, id] as const] : [])),
  );
  for (const incoming of memories) {
    const id =
      (incoming.file && formerIds.size > 0 && formerIds.get(versionOf(from, incoming))) || incoming.id;
    const receipt = earlier.get(id);
    const memory = receipt && byId.get(receipt.as ?? id);
    if (!memory || receipt.isReturned) continue;
    // The target may have lost its copy, and saved another memory under that name.
    const origins = [noteOf(from, incoming), noteOf(to, memory)].map((note) => note?.originSessionId);
    if (origins.every(Boolean) && origins[0] !== origins[1]) continue;
    const { sent, kept = sent } = receipt;
    const [there, here] = [versionOf(from, incoming), versionOf(to, memory)];
    // After a move, the source may reuse the name. A different file with a different index line is then a new memory,
    // not a correction.
    const isCorrection = hasSameFile(here, kept) && (!receipt.isMoved || hasSameEntries(there, sent));
    const file = hasSameFile(there, sent) || hasSameFile(there, here) ? 'keep' : isCorrection && 'replace';
    const isSettled =
      hasSameEntries(there, sent) || hasSameEntries(there, here) || incoming.entries.length === 0;
    const entries =
      memory.entries.length === 0
        ? 'add'
        : isSettled
          ? 'keep'
          : hasSameEntries(here, kept)
            ? 'replace'
            : 'add';
    if (file) twins.set(incoming, { memory, file, entries });
  }
  return twins;
}
