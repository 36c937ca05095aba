import { excerpt, sumOf } from '@memfleet/base/files';
import {
  addVote,
  blankScores,
  type EvidenceScores,
  type RankingItem,
  type RankingProblem,
} from '../problem.ts';
import { groupVotes } from './groups.ts';

/** Who owns the memories that are one link away, in either direction, and those that are two away. */
export function linkEvidence(problem: RankingProblem): EvidenceScores[] {
  const { items } = problem;
  const byName = new Map(items.map((item) => [item.name, item]));
  const linked = new Map(items.map((item) => [item, new Set(item.links)]));
  for (const item of items) {
    for (const name of item.links) linked.get(byName.get(name) as RankingItem)?.add(item.name);
  }
  const namesAround = (item: RankingItem) =>
    [...(linked.get(item) ?? [])].filter((name) => name !== item.name);
  const neighbours = items.map((item) => namesAround(item).flatMap((name) => byName.get(name) ?? []));

  const direct = blankScores(problem);
  direct.forEach((row, index) => {
    for (const neighbour of neighbours[index] ?? []) addVote(row, neighbour);
  });
  // Common neighbours also connect items through an unowned memory, or through a link to a note that does not exist.
  const byNeighbours = groupVotes(problem, namesAround);
  return [
    {
      scores: asShares(direct),
      explain(item, owner) {
        const neighbour = neighbours[item]?.find(({ owners }) => owners.includes(owner));
        if (!neighbour) return undefined;
        const verb = items[item]?.links.includes(neighbour.name) ? 'links to' : 'is linked from';
        return `it ${verb} their [[${excerpt(neighbour.name)}]]`;
      },
    },
    {
      scores: asShares(byNeighbours.scores),
      explain(item, owner) {
        const name = byNeighbours.strongest(item, owner);
        return name && `it is linked with [[${excerpt(name)}]], as their memories are`;
      },
    },
  ];
}

/** Keeps a note with dozens of links from outweighing all other evidence. */
function asShares(rows: Float32Array[]): Float32Array[] {
  for (const row of rows) {
    const total = sumOf(row, (votes) => votes) + 1;
    row.set(row.map((votes) => votes / total));
  }
  return rows;
}
