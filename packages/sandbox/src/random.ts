import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export interface Random {
  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number;
  chance(probability: number): boolean;
  pick<T>(items: readonly T[]): T;
  shuffled<T>(items: readonly T[]): T[];
}

export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  const below = (limit: number) => uniformInt(generator, 0, limit - 1);
  return {
    below,
    chance: (probability) => below(1_000_000) < probability * 1_000_000,
    pick: <T>(items: readonly T[]) => items[below(items.length)] as T,
    shuffled: (items) =>
      items
        .map((item) => ({ item, rank: below(2 ** 30) }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}
