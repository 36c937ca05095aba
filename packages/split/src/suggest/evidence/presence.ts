import { listOf } from '@memfleet/files';
import { blankScores, type Evidence, type Problem } from '../problem.ts';

/** Who was in a session when an item was written. */
export function presenceEvidence(problem: Problem): Evidence {
  const presentAt = (item: number) => problem.items[item]?.present ?? [];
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
