import type { Agent, Fleet } from '@memfleet/model';
import type { Memory, Store } from '@memfleet/model/store';
import type { Sessions } from '@memfleet/model/transcripts';
import type { Calibration } from './learn/acceptance.ts';
import { rankOwners } from './rank.ts';
import { type Owned, problemOf } from './read/problem.ts';

export type { Calibration };

export interface Suggestion {
  /** Every agent, best first. Confidences are from 0 to 1, and add up to at most 1. */
  ranking: { owner: Agent; confidence: number }[];
  isConfident: boolean;
  /** Why the first owner is suggested, in words for people. */
  reason: string;
}

/** Suggests an owner for each memory that has none, and measures such suggestions on those that have one. */
export function suggestOwners(
  fleet: Fleet,
  store: Store,
  decisions: readonly Owned[],
  sessions: Sessions<Agent>,
): { suggestions: Map<Memory, Suggestion>; calibration: Calibration } {
  // Sorted by id, so that the index's order cannot affect the result through the cross-validation folds.
  const sorted = decisions.toSorted((a, b) => (a.memory.id < b.memory.id ? -1 : 1));
  const { verdicts, calibration } = rankOwners(problemOf(fleet, store, sorted, sessions));
  const suggestions = new Map<Memory, Suggestion>();
  for (const [item, verdict] of verdicts) {
    const ranking = verdict.ranking.map(({ owner, confidence }) => ({
      owner: fleet.agents[owner] as Agent,
      confidence,
    }));
    suggestions.set((sorted[item] as Owned).memory, { ...verdict, ranking });
  }
  return { suggestions, calibration };
}
