import { listOf } from '@memfleet/files';
import { blankScores, type Evidence, type Problem } from '../problem.ts';

/**
 * Who was in a session when an item was written. Most owners are known because a transcript survives, and most
 * are unknown because none does. So the known memories teach this only where it covers most of the unknown
 * ones too: otherwise it would take the weight from the evidence that those have.
 */
export function presenceEvidence(problem: Problem): Evidence {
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
