import { join } from 'node:path';
import { excerpt, readText } from '@memfleet/base/files';
import { bodyStart } from '@memfleet/base/markdown';
import { contextOf, type Fleet, linesCut, readIndex } from '@memfleet/model';
import type { MemoryOutcome, SplitPlan } from '@memfleet/split';
import { type Choices, memoryKey } from '../choices.ts';
import type { Stages } from './stages.ts';

export interface MemoryItem extends Pick<MemoryOutcome, 'id' | 'title' | 'owners' | 'evidence' | 'because'> {
  key: string;
  /** The start of its text, on one line. */
  preview: string;
}

export type OwnerSuggestion = NonNullable<MemoryOutcome['suggestion']>;

/** What follows from the owners chosen so far. */
export interface Advice {
  suggestions: Map<string, OwnerSuggestion>;
  /** How far the suggestions can be trusted, in a sentence. */
  trust: string;
  /** Agents whose index would be over its cap. */
  overCap: string[];
  /** The largest index that subagents would inherit, or 0 if none is large. */
  inheritedChars: number;
  /** The most standing memories that one agent would stop loading. */
  standingLost: number;
}

export interface Memories {
  agents: string[];
  items: MemoryItem[];
  advice: Advice;
}

const PREVIEW_CHARS = 400;
/** A smaller index is not worth taking from subagents. */
const WORTH_MAIN_ONLY = 1_000;

export function memoriesOf(stages: Stages, choices: Choices): Memories | undefined {
  const { fleet } = stages.roster(choices);
  const outcomes = stages.onRecord(choices);
  const advice = adviceOn(stages, choices);
  const hasOffers =
    advice.overCap.length > 0 || advice.inheritedChars > 0 || choices.mainOnly || choices.compact;
  if (outcomes.length === 0 && !hasOffers) return undefined;

  const items = outcomes.map((outcome) => {
    const { id, title, owners, evidence, because } = outcome;
    const preview = excerpt(textOf(fleet, outcome), PREVIEW_CHARS);
    return { key: memoryKey(outcome), id, title, owners, evidence, because, preview };
  });
  return { agents: fleet.agents.map(({ name }) => name), items, advice };
}

function textOf({ files }: Fleet, { store, id, title }: MemoryOutcome): string {
  const text = /\.(?:md|txt)$/i.test(id) ? readText(files, join(store, id)) : undefined;
  return text?.slice(bodyStart(text)) || title;
}

export function adviceOn(stages: Stages, choices: Choices): Advice {
  const { plan, fleet } = stages.step('split', choices);
  const indexes = fleet.selected.flatMap((agent) => {
    const { memory } = contextOf(fleet, agent);
    const index = memory.offBecause ? undefined : readIndex(fleet, memory.dir);
    return index ? [{ name: agent.name, index }] : [];
  });
  const suggestions = plan.memories.flatMap(({ suggestion, ...memory }): [string, OwnerSuggestion][] =>
    suggestion ? [[memoryKey(memory), suggestion]] : [],
  );
  return {
    suggestions: new Map(suggestions),
    trust: trustIn(plan),
    standingLost: Math.max(0, ...plan.forgotten.map(({ standing }) => standing)),
    overCap: indexes.filter(({ index }) => linesCut(index) > 0).map(({ name }) => name),
    inheritedChars: Math.max(
      0,
      ...indexes.map(({ index }) => index.loaded.length).filter((chars) => chars >= WORTH_MAIN_ONLY),
    ),
  };
}

function trustIn({ stores }: SplitPlan): string {
  const calibration = stores.find((store) => store.calibration)?.calibration;
  if (!calibration) return 'There are no suggestions.';
  return calibration.refusedBecause
    ? `None is confident: ${calibration.refusedBecause.replace(/\.$/, '')}.`
    : `${Math.floor((calibration.precision ?? 0) * 100)}% were right on the known memories.`;
}
