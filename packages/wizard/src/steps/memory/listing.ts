import { groupBy, listOf, memoizeWeakly } from '@memfleet/files';
import type { Choices } from '../../choices.ts';
import type { MemoryItem } from '../../engine/memories.ts';

export interface Heading {
  owners: string[];
  count: number;
}

export type ListingEntry = Heading | MemoryItem;

export const isMemory = (entry: ListingEntry | undefined): entry is MemoryItem =>
  entry !== undefined && 'key' in entry;

const searchedText = memoizeWeakly(({ id, title, preview }: MemoryItem) =>
  `${id}\n${title}\n${preview}`.toLowerCase(),
);

/** The memories that have every word of `query`, under their owners, the undecided first. */
export function listingOf(
  items: MemoryItem[],
  chosen: Choices['owners'] = {},
  query: string,
): ListingEntry[] {
  const words = query.toLowerCase().split(' ').filter(Boolean);
  const found = items
    .filter((item) => words.every((word) => searchedText(item).includes(word)))
    .map((item) => {
      const owners = chosen[item.key];
      return owners ? { ...item, owners, because: 'your choice' } : item;
    });
  return [...groupBy(found, ({ owners }) => owners.join(', '))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([, own]) => [{ owners: own[0]?.owners ?? [], count: own.length }, ...own]);
}

export function ownersLabel(owners: string[]): string {
  if (owners.length === 0) return 'nobody';
  return owners[0] === 'all' ? 'all agents' : listOf(owners, 3);
}
