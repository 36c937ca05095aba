import { listOf } from '@memfleet/base/files';
import { blankScores, type EvidenceScores, type RankingProblem } from '../problem.ts';

/**
 * Which agents were in a session when an item was written. Known memories mostly have this evidence and unknown ones
 * mostly lack it, since both depend on a surviving transcript. So it is used in training only if most unknown memories
 * have it too. Otherwise it would take weight from the evidence that they do have.
 */
export function presenceEvidence(problem: RankingProblem): EvidenceScores {
  const unknown = problem.items.filter(({ owners }) => owners.length === 0);
  const isTaught = unknown.filter(({ present }) => present.length > 0).length >= unknown.length / 2;
  const presences = problem.items.map(({ owners, present }) =>
    isTaught || owners.length === 0 ? present : [],
  );
  const presentAt = (item: number) => presences[item] ?? [];
  const scores = blankScores(problem);
  scores.forEach((row, item) => {
    for (const owner of presentAt(item)) row[owner] = 1 / presentAt(item).length;
  });
  return {
    scores,
    explain(item, owner) {
      if (!presentAt(item).includes(owner)) return undefined;
      const names = presentAt(item).map((index) => problem.candidates[index]?.name ?? '');
      const who = names.length === 1 ? `only ${names[0]} was` : `${listOf(names, 3)} were`;
      return `${who} in a session when it was written`;
    },
  };
}
