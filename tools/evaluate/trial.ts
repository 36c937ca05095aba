import { rmSync } from 'node:fs';
import { environmentOf, loadFleet } from '@memfleet/model';
import { readStore } from '@memfleet/model/store';
import { Sessions } from '@memfleet/model/transcripts';
import { seededRandom } from '@memfleet/sandbox';
import { suggestOwners } from '@memfleet/split';
import { type Conditions, mergeSample } from './merge.ts';
import type { Sample } from './sample.ts';

/** What was suggested for one memory whose owner was hidden. */
export interface Outcome {
  isAccepted: boolean;
  isRight: boolean;
}

export interface TrialOptions extends Conditions {
  /** A control: deals the owners out at random, so that nothing should be accepted. */
  shuffleOwners?: boolean;
  /** A harder case: hides all of one agent's memories as well. Each seed takes the next agent. */
  hideAgent?: boolean;
}

const HIDDEN_SHARE = 0.3;

export function runTrial(sample: Sample, seed: number, options: TrialOptions): Outcome[] {
  const random = seededRandom(seed);
  const { sandbox, truth } = mergeSample(sample, random, options);
  try {
    const fleet = loadFleet({ dir: sandbox.repo, environment: environmentOf(sandbox.variables) });
    const store = readStore(fleet.files, sandbox.path('$MEMORY'));
    const { memories } = store;
    const trueNames = memories.map(({ id, file, entries }) => {
      const name = truth.get(file ?? entries[0]?.text ?? '');
      if (!name) throw new Error(`Merging lost the owner of ${id}.`);
      return name;
    });
    const names = options.shuffleOwners ? random.shuffled(trueNames) : trueNames;
    const stranger = options.hideAgent && sample.agents[seed % sample.agents.length];
    const hidden = new Set(random.shuffled(memories).slice(0, Math.round(memories.length * HIDDEN_SHARE)));
    const decisions = memories.map((memory, at) => ({
      memory,
      owners: fleet.agents.filter(
        ({ name }) => name === names[at] && name !== stranger && !hidden.has(memory),
      ),
    }));

    const { suggestions } = suggestOwners(fleet, store, decisions, new Sessions(fleet));
    return memories.flatMap((memory, at) => {
      const suggestion = suggestions.get(memory);
      if (!suggestion) return [];
      return { isAccepted: suggestion.isConfident, isRight: suggestion.ranking[0]?.owner.name === names[at] };
    });
  } finally {
    rmSync(sandbox.dir, { recursive: true });
  }
}
