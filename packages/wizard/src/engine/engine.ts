import { memoize } from '@memfleet/base/files';
import { applyPlan, historyDir, passGate } from '@memfleet/history';
import type { Progress } from '@memfleet/history/plan';
import { afterPlan, type MigratePlan, planMigrate, planRoster } from '@memfleet/migrate';
import { environmentOf, loadFleet, type Variables, withFiles } from '@memfleet/model';
import { type Comparison, compareFleets } from '@memfleet/report';
import { failureOf } from '@memfleet/views/failure';
import type { Choices } from '../choices.ts';
import { argumentsOf } from './arguments.ts';
import { checkupOf } from './checkup.ts';
import { coreOf, coresOf } from './cores.ts';
import { diagnosisOf } from './diagnosis.ts';
import { importsOf, spawnCostsOf } from './imports.ts';
import { adviceOn, memoriesOf } from './memories.ts';
import { reviewOf } from './review.ts';
import { openClawDir, rosterOf } from './roster.ts';
import { slimmingOf } from './slimming.ts';
import { type Options, type Stages, stagesOf } from './stages.ts';
import { stillValid } from './still-valid.ts';

export interface EngineStart {
  root: string;
  variables: Variables;
}

export interface Activity {
  label: string;
  done: number;
  total: number;
}

export interface Applied {
  summary: string[];
  comparison: Comparison[];
  /** The flags of `memfleet migrate` that repeat the choices. */
  args: string[];
}

type Answers = ReturnType<typeof answersFor>;

/** All that the screens ask of the planners. It takes and gives plain data, and rejects with a `Failure`. */
export type Engine = {
  [Name in keyof Answers]: (
    ...args: Parameters<Answers[Name]>
  ) => Promise<Awaited<ReturnType<Answers[Name]>>>;
};

export function createEngine(start: EngineStart, onActivity: (activity: Activity) => void): Engine {
  const answers = Object.entries<(...args: never[]) => unknown>(answersFor(start, onActivity));
  const guarded = answers.map(([name, answer]) => [
    name,
    (...args: never[]) =>
      Promise.resolve()
        .then(() => answer(...args))
        .catch((error) => Promise.reject(failureOf(error))),
  ]);
  return Object.fromEntries(guarded);
}

function answersFor({ root, variables }: EngineStart, onActivity: (activity: Activity) => void) {
  const environment = environmentOf(variables);
  const load = (agents?: string[]) => loadFleet({ dir: root, environment, agents });
  const progress = (label: string): Progress => {
    let percent = -1;
    return (done, total) => {
      const now = Math.floor((done / total) * 100);
      if (total > 0 && now !== percent) onActivity({ label, done, total });
      percent = now;
    };
  };
  const stages = memoize<void, Stages>(() => stagesOf(load(), progress('Reading transcripts')));
  let reviewed: { options: Options; plan: MigratePlan; comparison: Comparison[] } | undefined;

  return {
    stillValid: (saved: Choices) => stillValid(stages(), saved),
    roster: (choices: Choices) => rosterOf(stages(), choices),
    openClawDir: (given: string) => openClawDir(given, root, environment.home),
    diagnosis: (choices: Choices) => diagnosisOf(stages().roster(choices).fleet),
    memories: (choices: Choices) => memoriesOf(stages(), choices),
    advice: (choices: Choices) => adviceOn(stages(), choices),
    imports: (choices: Choices) => importsOf(stages(), choices),
    spawnCosts: (choices: Choices) => spawnCostsOf(stages(), choices),
    cores: (choices: Choices) => coresOf(stages(), choices),
    core: (choices: Choices, agents: string[]) => coreOf(stages(), choices, agents),
    slimming: (choices: Choices) => slimmingOf(stages(), choices),

    /** Plans as the command line does, and from the disk as it is now: agents may have written meanwhile. */
    review(choices: Choices) {
      reviewed = undefined;
      const [found, options] = [load(), stages().optionsOf(choices)];
      const plan = planMigrate(found, { ...options, onProgress: progress('Reading transcripts') });
      passGate(found, plan);
      const { fleet } = planRoster(found, options);
      reviewed = {
        options,
        plan,
        comparison: compareFleets(fleet, withFiles(fleet, afterPlan(found, plan).files)),
      };
      return reviewOf(fleet, plan, reviewed.comparison);
    },

    /** Applies the plan that was last reviewed, and no other. */
    async apply(): Promise<Applied> {
      if (!reviewed) throw new Error('no plan was reviewed');
      const { options, plan, comparison } = reviewed;
      const { stateDir } = environment;
      const args = argumentsOf(options, plan.memories, historyDir(stateDir, root));
      await applyPlan(plan, { stateDir, environment, command: 'migrate', onProgress: progress('Writing') });
      return { summary: plan.summary, comparison, args };
    },

    checkup: () => checkupOf(load(reviewed?.options.agent)),
  };
}
