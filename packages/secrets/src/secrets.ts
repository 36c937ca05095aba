import { memoize } from '@memfleet/files';
import { type Secret, scan } from './scan.ts';
import { suspectsIn } from './suspects.ts';

const BATCH_CHARS = 200_000;
const LONG_TEXT = 4_000;

export const findSecrets = (text: string): Secret[] => findSecretsInEach([text])[0] ?? [];

/** The secrets of each text. Only the suspect parts are scanned at first, and in batches, since each scan has a fixed cost. */
export function findSecretsInEach(texts: string[]): Secret[][] {
  const found = new Map<string, Secret[]>();
  // Every agent has a copy of each unsorted memory. A long text is seldom a copy, and costs more to compare.
  const suspectsInShort = memoize(suspectsIn);
  const suspects: { text: string; parts: string }[] = [];
  for (const text of texts) {
    const parts = text.length < LONG_TEXT ? suspectsInShort(text) : suspectsIn(text);
    if (parts) suspects.push({ text, parts });
  }
  for (let first = 0, next = 0; first < suspects.length; first = next) {
    for (let chars = 0; next < suspects.length && chars < BATCH_CHARS; next++)
      chars += suspects[next]?.parts.length ?? 0;
    const batch = suspects.slice(first, next);
    if (scan(batch.map(({ parts }) => parts).join('\n\n')).length === 0) continue;
    for (const { text } of batch) if (!found.has(text)) found.set(text, scan(text));
  }
  return texts.map((text) => (found.size > 0 && found.get(text)) || []);
}
