import { planRoster } from '@memfleet/migrate';
import { type Fleet, withFiles } from '@memfleet/model';
import { Overlay, type Plan, type Progress } from '@memfleet/plan';
import { planPointers } from '@memfleet/pointers';
import { type PlanFile, planSplit, type SplitPlan } from '@memfleet/split';
import { type Choices, memoryKey, tidied } from '../choices.ts';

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

const upToRoster = ({ addAgent, rename, layout, agent }: Choices) => ({ addAgent, rename, layout, agent });
const upToOwners = ({ acceptSuggestions, unassigned, from, memoryRoot, local, ...rest }: Choices) => ({
  ...upToRoster(rest),
  acceptSuggestions,
  unassigned,
  from,
  memoryRoot,
  local,
});
const upToSplit = ({ owners, compact, mainOnly, ...rest }: Choices) => ({
  ...upToOwners(rest),
  owners,
  compact,
  mainOnly,
});
const upToPointers = ({ only, move, keep, all, inline, section, ...rest }: Choices) => ({
  ...upToSplit(rest),
  only,
  move,
  keep,
  all,
  inline,
  section,
});

export const afterPlan = (fleet: Fleet, { changes }: Plan): Fleet =>
  withFiles(fleet, new Overlay(fleet.files, changes));

export type Stages = ReturnType<typeof stagesOf>;

/** The steps of `planMigrate` one at a time, each with the fleet as it leaves it. */
export function stagesOf(found: Fleet, onProgress: Progress) {
  /** An agent is left alone until the user has said how it starts. */
  function settled(choices: Choices): Choices {
    const unclear = found.agents.filter(({ mayBeConfigDir }) => mayBeConfigDir).map(({ name }) => name);
    if (choices.layout || unclear.length === 0) return tidied(choices);
    const clear = (choices.agent ?? found.agents.map(({ name }) => name)).filter(
      (name) => !unclear.includes(name),
    );
    return tidied({ ...choices, agent: clear.length > 0 ? clear : choices.agent });
  }

  const roster = recent((choices: Choices) => ({ ...planRoster(found, settled(choices)), scans: new Map() }));

  const split = recent((choices: Choices): { plan: SplitPlan; fleet: Fleet } => {
    const { fleet, scans } = roster(tidied(upToRoster(choices)));
    const plan = planSplit(fleet, { ...optionsOf(choices), suggest: true, scans, onProgress });
    return { plan, fleet: afterPlan(fleet, plan) };
  });

  const pointers = recent((choices: Choices) => {
    const { fleet } = split(tidied(upToSplit(choices)));
    return afterPlan(fleet, planPointers(fleet, choices));
  });

  /** What the evidence says, before any owner is chosen. */
  const onRecord = recent((choices: Choices) => split(choices).plan.memories);

  /** Choices from an earlier day may name memories and agents that have gone. */
  function optionsOf(choices: Choices): Options {
    const { owners, ...flags } = settled(choices);
    if (!owners) return flags;
    const names = ['all', ...roster(tidied(upToRoster(choices))).fleet.agents.map(({ name }) => name)];
    const memories = onRecord(tidied(upToOwners(choices))).flatMap(({ store, id }) => {
      const owner = owners[memoryKey({ store, id })];
      return owner?.every((name) => names.includes(name)) ? [{ store, id, owner }] : [];
    });
    return memories.length > 0 ? { ...flags, owners: { memories } } : flags;
  }

  return {
    found,
    optionsOf,
    roster: (choices: Choices) => roster(tidied(upToRoster(choices))),
    onRecord: (choices: Choices) => onRecord(tidied(upToOwners(choices))),
    split: (choices: Choices) => split(tidied(upToSplit(choices))),
    pointers: (choices: Choices) => pointers(tidied(upToPointers(choices))),
  };
}
