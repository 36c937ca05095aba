import { memoize } from '@memfleet/base/files';
import type { Progress } from '@memfleet/history/plan';
import { planRoster, runStep, STEP_NAMES, type StepName, type StepResult } from '@memfleet/migrate';
import type { Fleet } from '@memfleet/model';
import type { PlanFile } from '@memfleet/split';
import { type Choices, memoryKey, withoutUnsetChoices } from '../choices.ts';

/** Choices as the planners take them. */
export type Options = Omit<Choices, 'owners'> & { owners?: PlanFile };

const KEPT_RESULTS = 3;

/** Keeps the last few results, so that a step does not plan again what the steps before it have settled. */
function recent<Input, Result>(compute: (input: Input) => Result): (input: Input) => Result {
  const results = new Map<string, Result>();
  return (input) => {
    const key = JSON.stringify(input);
    const result = results.get(key) ?? compute(input);
    results.delete(key);
    results.set(key, result);
    for (const old of [...results.keys()].slice(0, -KEPT_RESULTS)) results.delete(old);
    return result;
  };
}

/**
 * For each step, the choices that it is the first to read. Changing a choice that is in no list plans every step again.
 */
const FIRST_USED_BY: Record<StepName, (keyof Choices)[]> = {
  split: [
    'owners',
    'acceptSuggestions',
    'unassigned',
    'from',
    'emptyFrom',
    'keepStore',
    'newStore',
    'formerStore',
    'mergeSubagent',
    'memoryRoot',
    'local',
    'compact',
    'shared',
    'mainOnly',
  ],
  pointers: ['only', 'move', 'keep', 'all', 'inline', 'section'],
  distill: ['budget', 'full', 'include', 'force', 'pin', 'drop', 'via'],
  slim: ['slim', 'onDemand', 'to', 'omit'],
};

const without = (choices: Choices, keys: string[]): Choices =>
  withoutUnsetChoices(Object.fromEntries(Object.entries(choices).filter(([key]) => !keys.includes(key))));

/** The choices that the first `count` steps read. */
const forFirstSteps = (count: number, choices: Choices): Choices =>
  without(
    choices,
    STEP_NAMES.slice(count).flatMap((name) => FIRST_USED_BY[name]),
  );

export type Stages = ReturnType<typeof stagesOf>;

/** The steps of a migration one at a time, for the screens that show what one of them does. */
export function stagesOf(found: Fleet, onProgress: Progress) {
  /** An agent is left alone until the user has said how it starts. */
  function settled(choices: Choices): Choices {
    const unclear = found.agents.filter(({ mayBeConfigDir }) => mayBeConfigDir).map(({ name }) => name);
    if (choices.layout || unclear.length === 0) return withoutUnsetChoices(choices);
    const clear = (choices.agent ?? found.agents.map(({ name }) => name)).filter(
      (name) => !unclear.includes(name),
    );
    return withoutUnsetChoices({ ...choices, agent: clear.length > 0 ? clear : choices.agent });
  }

  const recentRoster = recent((choices: Choices) => ({
    ...planRoster(found, settled(choices)),
    scans: new Map(),
  }));
  const roster = (choices: Choices) => recentRoster(forFirstSteps(0, choices));

  const recentStep = memoize((name: StepName) =>
    recent((choices: Choices) => {
      const { scans } = roster(choices);
      return runStep(name, before(name, choices), {
        ...optionsOf(choices),
        suggest: true,
        scans,
        onProgress,
      });
    }),
  );

  function step<Name extends StepName>(name: Name, choices: Choices): StepResult<Name> {
    return recentStep(name)(forFirstSteps(STEP_NAMES.indexOf(name) + 1, choices)) as StepResult<Name>;
  }

  /** The fleet that a step starts from. */
  function before(name: StepName, choices: Choices): Fleet {
    const previous = STEP_NAMES[STEP_NAMES.indexOf(name) - 1];
    return (previous ? step(previous, choices) : roster(choices)).fleet;
  }

  /** The owners by the evidence alone, before any is chosen. It has its own cache, so later choices do not evict it. */
  const recentRecord = recent((choices: Choices) => step('split', choices).plan.memories);
  const onRecord = (choices: Choices) =>
    recentRecord(
      without(forFirstSteps(STEP_NAMES.indexOf('split') + 1, choices), [
        'owners',
        'compact',
        'mainOnly',
        'shared',
      ]),
    );

  /** Choices from an earlier day may name memories and agents that have gone. */
  function optionsOf(choices: Choices): Options {
    const { owners, ...flags } = settled(choices);
    if (!owners) return flags;
    const names = ['all', ...roster(choices).fleet.agents.map(({ name }) => name)];
    const memories = onRecord(choices).flatMap(({ store, id }) => {
      const owner = owners[memoryKey({ store, id })];
      return owner?.every((name) => names.includes(name)) ? [{ store, id, owner }] : [];
    });
    return memories.length > 0 ? { ...flags, owners: { memories } } : flags;
  }

  return { found, optionsOf, roster, onRecord, step, before };
}
