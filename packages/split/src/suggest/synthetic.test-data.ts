import { seededRandom } from '@memfleet/sandbox';
import type { RankingItem, RankingProblem } from './problem.ts';

export const itemOf = (name: string, fields: Partial<RankingItem> = {}): RankingItem => ({
  name,
  owners: [],
  summary: '',
  body: '',
  links: [],
  headings: [],
  present: [],
  ...fields,
});

export const candidatesOf = (count: number): RankingProblem['candidates'] =>
  Array.from({ length: count }, (_, at) => ({ name: `agent${at}`, instructions: '' }));

export interface Recipe {
  seed?: number;
  agents?: number;
  size?: number;
  words?: number;
  /** The share of a note's words that are its owner's own. */
  signal?: number;
  ownerOf?(item: number): number;
  isHidden?(item: number, owner: number): boolean;
}

/** Notes of made-up words, and their true owners. */
export function syntheticStore(recipe: Recipe = {}): { problem: RankingProblem; truth: number[] } {
  const { seed = 1, agents = 4, size = 120, words = 60, signal = 0.3 } = recipe;
  const random = seededRandom(seed);
  const { ownerOf = () => random.below(agents), isHidden = () => random.chance(0.3) } = recipe;
  const truth = Array.from({ length: size }, (_, item) => ownerOf(item));
  const wordBy = (owner: number) =>
    random.chance(signal) ? `own${owner}x${random.below(40)}` : `any${random.below(1 + random.below(2000))}`;
  const textBy = (owner: number, length: number) => Array.from({ length }, () => wordBy(owner)).join(' ');
  const items = truth.map((owner, item) =>
    itemOf(`note${item}`, {
      owners: isHidden(item, owner) ? [] : [owner],
      summary: textBy(owner, 8),
      body: textBy(owner, words),
    }),
  );
  return { problem: { candidates: candidatesOf(agents), items }, truth };
}
