import { Draft, Overlay, type Plan } from '@memfleet/history/plan';
import {
  type Agent,
  assertChangeable,
  contextOf,
  DEFAULT_SUBAGENT,
  type Fleet,
  inheritedBudgetOf,
  showPath,
  withFiles,
} from '@memfleet/model';
import { type CastOptions, castOf, spawnCountsOf } from './briefs/cast.ts';
import { hookTextFor } from './briefs/hook.ts';
import { outcomeOf } from './briefs/outcome.ts';
import { planBriefs } from './briefs/plan.ts';
import { committedSectionsOf, lapsesOf } from './choices.ts';
import { moveOptionsFor } from './moving.ts';
import { planMoves } from './on-demand/index.ts';
import { readRecord, writeRecord } from './record.ts';
import {
  nameableSectionsOf,
  withFlags,
  withHandEdits,
  withoutUnsafeChoices,
  withPlanFile,
} from './revise.ts';
import { tableOf } from './table.ts';
import type { SlimOptions, SlimPlan } from './types.ts';
import { planDrops, unusedPartsOf } from './unused/index.ts';
import { planPutBack } from './upgrade/index.ts';

/** Gives each subagent a brief of the instructions, in place of all of them. */
export function planSlim(found: Fleet, options: SlimOptions = {}): SlimPlan {
  const { fleet, inherited, ...plan } = planSteps(found, options);
  return { ...plan, unused: unusedPartsOf(fleet), inherited };
}

/** Each step sees the files as the last one leaves them, and `fleet` has them as they are at the end. */
export function planSteps(found: Fleet, options: SlimOptions): Omit<SlimPlan, 'unused'> & { fleet: Fleet } {
  assertChangeable(found);
  const draft = new Draft(found.files, found.root);
  let fleet = found;
  const step = <Step extends Plan>(plan: Step): Step => {
    draft.include(plan);
    if (plan.changes.length > 0) fleet = withFiles(fleet, new Overlay(fleet.files, plan.changes));
    return plan;
  };

  let record = readRecord(fleet);
  const putBack = planPutBack(fleet);
  if (putBack) {
    step(putBack);
    record = { to: withoutUnsafeChoices(draft, fleet, putBack.to), omit: putBack.omit };
  }
  record = withHandEdits(fleet, record);
  step(planDrops(fleet, options.drop ?? []));

  const budget = options.budget ?? inheritedBudgetOf(found);
  const castOptions: CastOptions = { budget, spawnsOf: options.all ? undefined : spawnCountsOf(found) };
  const flagged = () => withFlags(fleet, record, options);
  if (options.judged)
    record = withPlanFile(
      draft,
      fleet,
      record,
      options.judged,
      castOf(fleet, flagged(), castOptions).briefed,
    );
  record = flagged();

  const beforeMoves = fleet;
  const { moves, pointers } = step(planMoves(fleet, moveOptionsFor(fleet, record, options, budget)));
  const beforeBriefs = fleet;
  const { briefs, cast } = step(planBriefs(beforeBriefs, record, castOptions));
  writeRecord(draft, fleet, { ...record, unspawned: cast.unspawned });
  for (const { at, message, fix } of lapsesOf(beforeBriefs, record.to, nameableSectionsOf(beforeBriefs)))
    draft.warn(`${at ? `${showPath(fleet, at.path)}:${at.line}: ` : ''}${message} ${fix}`);
  const { changes, summary } = draft.finish();
  if (changes.length > 0 && summary.length === 0)
    draft.say("Bring slim's record of your choices up to date.");

  return {
    ...draft.finish(),
    briefs: briefs.map((brief) => outcomeOf(beforeMoves, fleet, brief)),
    sections: tableOf(committedSectionsOf(beforeBriefs), briefs, moves),
    pointers,
    fleet,
    inherited: found.selected.map((agent) => ({
      agent: agent.name,
      before: paidInFull(found, agent),
      after: paidInFull(fleet, agent),
      budget,
    })),
  };
}

function paidInFull(fleet: Fleet, agent: Agent): number {
  const { definitions, inheritedChars } = contextOf(fleet, agent);
  const omits = definitions.find(({ name }) => name === DEFAULT_SUBAGENT)?.omitClaudeMd;
  return omits ? (hookTextFor(fleet, agent, DEFAULT_SUBAGENT)?.length ?? 0) : inheritedChars;
}
