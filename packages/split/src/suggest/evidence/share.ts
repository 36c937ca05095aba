import { sumOf } from '@memfleet/base/files';
import { blankScores, type EvidenceScores, type RankingProblem, voteOf } from '../problem.ts';

/** How much of the rest of the store each candidate owns: the best guess when nothing else is known. */
export function shareEvidence(problem: RankingProblem): EvidenceScores {
  const { items, candidates } = problem;
  const counts = candidates.map((_, owner) => sumOf(items, (item) => voteOf(item, owner)));
  const scores = blankScores(problem);
  for (const [at, item] of items.entries()) {
    scores[at]?.set(counts.map((count, owner) => Math.log1p(count - voteOf(item, owner))));
  }
  const most = Math.max(...counts);
  return {
    scores,
    scale: 1,
    explain: (_, owner) => (counts[owner] === most ? 'they own the most known memories' : undefined),
  };
}
