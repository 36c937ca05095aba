import { unique } from '@memfleet/base/files';
import { headingEvidence } from './evidence/headings.ts';
import { linkEvidence } from './evidence/links.ts';
import { presenceEvidence } from './evidence/presence.ts';
import { shareEvidence } from './evidence/share.ts';
import { textEvidence } from './evidence/text.ts';
import { type Calibration, whyTooSmall } from './learn/acceptance.ts';
import { Blend } from './learn/blend.ts';
import { train } from './learn/train.ts';
import type { EvidenceScores, RankingProblem } from './problem.ts';
import { isWord, tokensOf } from './text/tokens.ts';

interface RankedOwners {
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

/** A difference in cosine of about one shared word between two short notes. */
const TEXT_SCALE = 0.1;

/**
 * The evidence for a store with too little to learn from. There, grammar, punctuation and an agent's share match by
 * chance, and a scale taken from the store would make the faintest likeness look strong.
 */
function plainEvidenceOf(problem: RankingProblem): EvidenceScores[] {
  const plain = (text: string) => tokensOf(text).filter(isWord).join(' ');
  const byWords = textEvidence({
    candidates: problem.candidates.map((one) => ({ ...one, instructions: plain(one.instructions) })),
    items: problem.items.map((one) => ({ ...one, summary: plain(one.summary), body: plain(one.body) })),
  });
  return [
    ...byWords.map((evidence) => ({ ...evidence, scale: TEXT_SCALE })),
    ...linkEvidence(problem),
    ...headingEvidence(problem),
    presenceEvidence(problem),
  ];
}

/** Ranks the owners of each item that has none, unless it would be a blind guess. The keys are the items' positions. */
export function rankOwners(problem: RankingProblem): {
  verdicts: Map<number, RankedOwners>;
  calibration: Calibration;
} {
  // A memory with several owners counts as evidence, but is too easy for validation: any of its owners would be right.
  const examples = problem.items.flatMap(({ owners: [owner, ...others] }, item) =>
    owner !== undefined && others.length === 0 ? [{ item, owner }] : [],
  );
  const unknown = problem.items.flatMap(({ owners }, item) => (owners.length === 0 ? [item] : []));
  const isSmall = whyTooSmall(examples.map(({ owner }) => owner)) !== undefined;
  const blend = new Blend((isSmall ? plainEvidenceOf : evidenceOf)(problem), problem.candidates.length);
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
    if (isSmall && !reason) continue;
    const isConfident = accepts(best.owner, best.confidence);
    verdicts.set(item, { ranking, isConfident, reason: reason || 'no single word or link points to them' });
  }
  return { verdicts, calibration };
}

function reasonOf(support: EvidenceScores[], item: number, owner: number): string {
  const reasons: string[] = [];
  for (const explain of unique(support.map((evidence) => evidence.explain))) {
    const reason = explain(item, owner);
    if (reason && reasons.push(reason) === REASONS_SHOWN) break;
  }
  return reasons.join('; ');
}
