import { groupBy, listOf } from '@memfleet/base/files';
import type { Choices } from '../../choices.ts';
import type { MemoryItem } from '../../engine/memories.ts';

interface Heading {
  owners: string[];
  count: number;
}

export type ListingEntry = Heading | MemoryItem;

export const isMemory = (entry: ListingEntry | undefined): entry is MemoryItem =>
  entry !== undefined && 'key' in entry;

/** The user chose this, so the memory is not merely undecided. */
export const isGivenToNobody = ({ owners, evidence }: MemoryItem): boolean =>
  owners.length === 0 && evidence === 'assigned';

const searchedText = ({ id, title, preview }: MemoryItem) => `${id}\n${title}\n${preview}`.toLowerCase();

/**
 * Lists the memories that have every word of a query, under their owners, the undecided first. What does not depend
 * on the query or the choices is worked out once, since this runs on key presses.
 */
export function listerOf(items: MemoryItem[]): (chosen: Choices['owners'], query: string) => ListingEntry[] {
  const prepared = items.map((item) => ({ item, text: searchedText(item), group: item.owners.join() }));
  return (chosen = {}, query) => {
    const words = query.toLowerCase().split(' ').filter(Boolean);
    const choices = new Map(Object.entries(chosen));
    const found = prepared
      .filter(({ text }) => words.every((word) => text.includes(word)))
      .map((entry) => {
        const owners = choices.get(entry.item.key);
        return owners
          ? {
              item: { ...entry.item, owners, evidence: 'assigned' as const, because: 'your choice' },
              group: owners.join(),
            }
          : entry;
      });
    const entries: ListingEntry[] = [];
    for (const [, own] of [...groupBy(found, ({ group }) => group)].sort(([a], [b]) => (a < b ? -1 : 1))) {
      entries.push({ owners: own[0]?.item.owners ?? [], count: own.length });
      for (const { item } of own) entries.push(item);
    }
    return entries;
  };
}

export function ownersLabel(owners: string[]): string {
  if (owners.length === 0) return 'nobody';
  return owners[0] === 'all' ? 'all agents' : listOf(owners, 3);
}
