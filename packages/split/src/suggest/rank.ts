import { unique } from '@memfleet/files';
import { headingEvidence } from './evidence/headings.ts';
import { linkEvidence } from './evidence/links.ts';
import { presenceEvidence } from './evidence/presence.ts';
import { shareEvidence } from './evidence/share.ts';
import { textEvidence } from './evidence/text.ts';
import type { Calibration } from './learn/acceptance.ts';
import { Blend } from './learn/blend.ts';
import { train } from './learn/train.ts';
import type { EvidenceScores, RankingProblem } from './problem.ts';

export interface RankedOwners {
  ranking: { owner: number; confidence: number }[];
  isConfident: boolean;
  reason: string;
}

const REASONS_SHOWN = 2;

export const evidenceOf = (problem: RankingProblem): EvidenceScores[] => [
  ...textEvidence(problem),
  ...linkEvidence(problem),
  ...headingEvidence(problem),
  presenceEvidence(problem),
  shareEvidence(problem),
];

/** Ranks the owners of each item that has none. The keys are the items' positions. */
export function rankOwners(problem: RankingProblem): {
  verdicts: Map<number, RankedOwners>;
  calibration: Calibration;
} {
  const blend = new Blend(evidenceOf(problem), problem.candidates.length);
  // A memory with several owners counts as evidence, but is too easy for validation: any of its owners would be right.
  const examples = problem.items.flatMap(({ owners: [owner, ...others] }, item) =>
    owner !== undefined && others.length === 0 ? [{ item, owner }] : [],
  );
  const unknown = problem.items.flatMap(({ owners }, item) => (owners.length === 0 ? [item] : []));
  const { weights, accepts, calibration } = train(blend, examples, unknown);

  const verdicts = new Map<number, RankedOwners>();
  for (const item of unknown) {
    const ranking = blend
      .confidences(item, weights)
      .map((confidence, owner) => ({ owner, confidence }))
      .sort((a, b) => b.confidence - a.confidence);
    const [best] = ranking;
    if (!best) continue;
    const reason = reasonOf(blend.support(item, best.owner, weights), item, best.owner);
    verdicts.set(item, { ranking, isConfident: accepts(best.owner, best.confidence), reason });
  }
  return { verdicts, calibration };
}

function reasonOf(support: EvidenceScores[], item: number, owner: number): string {
  const reasons: string[] = [];
  for (const explain of unique(support.map((evidence) => evidence.explain))) {
    const reason = explain(item, owner);
    if (reason && reasons.push(reason) === REASONS_SHOWN) break;
  }
  return reasons.join('; ') || 'nothing points to an owner';
}
