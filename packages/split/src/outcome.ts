import { excerpt } from '@memfleet/base/files';
import type { Evidence } from './owners/decide.ts';
import type { StoreSurvey } from './owners/survey.ts';

/** The decision on one memory, as plain data. */
export interface MemoryOutcome {
  store: string;
  /** The file's path in the store, or `MEMORY.md#<hash>` for an entry that has no file. */
  id: string;
  title: string;
  owners: string[];
  evidence: Evidence;
  because: string;
  suggestion?: {
    owner: string;
    confidence: number;
    isConfident: boolean;
    reason: string;
    ranking: { owner: string; confidence: number }[];
  };
}

const RANKED = 5;

export function outcomesOf({ store, decisions }: StoreSurvey): MemoryOutcome[] {
  return decisions.map(({ memory, owners, evidence, because, suggestion }) => {
    const ranking = (suggestion?.ranking.slice(0, RANKED) ?? []).map(({ owner, confidence }) => ({
      owner: owner.name,
      confidence: Math.round(confidence * 100) / 100,
    }));
    return {
      store: store.dir,
      id: memory.id,
      title: excerpt(memory.entries[0]?.passage.text ?? memory.id, 200),
      owners: owners.map(({ name }) => name),
      evidence,
      because,
      suggestion: suggestion &&
        ranking[0] && {
          ...ranking[0],
          isConfident: suggestion.isConfident,
          reason: suggestion.reason,
          ranking,
        },
    };
  });
}
