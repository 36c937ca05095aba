import { listOf } from '@memfleet/base/files';

const pairsOf = (name: string) => new Set([...` ${name}`].map((char, index) => char + (name[index] ?? ' ')));

/** Advice for a missing name: the most similar existing name, or else a list of a few. */
export function adviceAmong(name: string, existing: string[]): string {
  const own = pairsOf(name);
  const likenessOf = (other: string) => {
    const pairs = pairsOf(other);
    return (2 * [...pairs].filter((pair) => own.has(pair)).length) / (own.size + pairs.size);
  };
  const [nearest] = existing.toSorted((a, b) => likenessOf(b) - likenessOf(a));
  if (nearest === undefined) return 'Restore it, or remove the mention.';
  return likenessOf(nearest) >= 0.4
    ? `The nearest is "${nearest}". Name that, or remove the mention.`
    : `Name one that exists, or remove the mention. There ${existing.length > 1 ? 'are' : 'is'} ${listOf(existing.map((one) => `"${one}"`))}.`;
}
