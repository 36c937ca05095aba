import { join } from 'node:path';
import { isFile, MemfleetError, memoizeWeakly, unique } from '@memfleet/base/files';
import type { Draft, Plan } from '@memfleet/history/plan';
import { bodyOf, type Section } from '@memfleet/instructions';
import { type Agent, contextOf, type Fleet, inheritedBudgetOf, withFiles } from '@memfleet/model';
import { BRIEF_LIST, findBrief } from '@memfleet/model/hook-script';
import { type Cast, castOf, NOT_NAMED, spawnCountsOf, UNSPAWNED } from './briefs/cast.ts';
import { describeRenewals, warnOfChoices } from './briefs/describe.ts';
import { localObstacleIn } from './briefs/local-state.ts';
import { planFor } from './briefs/plan.ts';
import { subagentsOf } from './briefs/subagents.ts';
import { type Brief, briefsFor } from './briefs/write.ts';
import { committedSectionsOf, type Lapse, lapsesOf } from './choices.ts';
import { movedSectionsOf } from './on-demand/index.ts';
import { readRecord, recordFile } from './record.ts';
import { nameableSectionsOf } from './revise.ts';
import { type PlacedSection, tableOf } from './table.ts';
import { hasMovedText, movedFilesOf } from './upgrade/index.ts';

/** Quick, so that a project with no briefs pays nothing for them. */
export const hasBriefs = memoizeWeakly(
  (fleet: Fleet): boolean =>
    isFile(fleet.files, join(fleet.root, BRIEF_LIST)) ||
    fleet.agents.some((agent) => contextOf(fleet, agent).definitions.some(({ prompt }) => findBrief(prompt))),
);

const castByRecord = memoizeWeakly(
  (fleet: Fleet): Cast => castOf(fleet, readRecord(fleet), { budget: inheritedBudgetOf(fleet) }),
);

/** Reading transcripts is slow, so they are read only if the record lists subagents that had no spawns. */
const castToday = memoizeWeakly((fleet: Fleet): Cast => {
  const record = readRecord(fleet);
  const spawnsOf = record.unspawned && spawnCountsOf(fleet);
  return spawnsOf
    ? castOf(fleet, record, { budget: inheritedBudgetOf(fleet), spawnsOf })
    : castByRecord(fleet);
});

/**
 * The subagents of one agent that inherit more than the budget, unless the user chose that. `due` would get a brief
 * from `slim`. `obstacle` says why none of them can.
 */
export function unbriefedOf(fleet: Fleet, agent: Agent): { due: string[]; obstacle: string | undefined } {
  if (hasBriefs(fleet) && localObstacleIn(fleet)) return { due: [], obstacle: undefined };
  const { briefed, passedOver } = castToday(fleet);
  const own = briefed.filter(({ agents }) => agents.includes(agent));
  const reasons = passedOver.flatMap(({ subagent, why }) => (subagent.agents.includes(agent) ? why : []));
  const isSettled = own.length > 0 || reasons.some((why) => [UNSPAWNED, NOT_NAMED].includes(why));
  return {
    due: own.flatMap(({ name, isBriefed }) => (isBriefed ? [] : name)),
    obstacle: isSettled ? undefined : (reasons[0] ?? 'the agent starts outside the repo'),
  };
}

/** Whether `slim` would give some subagent its first brief. */
export const wouldBrief = (fleet: Fleet): boolean =>
  fleet.selected.some(
    (agent) =>
      contextOf(fleet, agent).inheritedChars > inheritedBudgetOf(fleet) &&
      unbriefedOf(fleet, agent).due.length > 0,
  );

/** The files that text has moved to, which belong with the instructions that point to them. */
export const placedFilesOf = (fleet: Fleet): string[] =>
  unique([...movedFilesOf(fleet), ...movedSectionsOf(fleet).map(({ section }) => section.path)]);

/** Renews the briefs that are there, and their hook. It gives nobody a first brief, and moves no text. */
export function planRenewal(fleet: Fleet): Plan & { briefs: Brief[]; cast: Cast } {
  const { briefed, ...rest } = castByRecord(fleet);
  const cast = { ...rest, briefed: briefed.filter(({ isBriefed }) => isBriefed) };
  const { draft, briefs } = planFor(fleet, readRecord(fleet), cast);
  describeRenewals(draft, fleet, briefs, cast);
  warnOfChoices(draft, fleet, briefs);
  return { ...draft.finish(), briefs, cast };
}

/** Whether a renewal would change anything. One that is refused does not count, and `slim` says why. */
export function wouldRenew(fleet: Fleet): boolean {
  try {
    return hasBriefs(fleet) && planRenewal(fleet).changes.length > 0;
  } catch (error) {
    if (error instanceof MemfleetError) return false;
    throw error;
  }
}

/** For another command's draft, which may have changed the instructions. `after` gives the fleet after it. */
export function renewBriefsIn(
  draft: Draft,
  before: Fleet,
  after = () => withFiles(before, draft.files),
): void {
  if (!hasBriefs(before) || draft.finish().changes.length === 0) return;
  try {
    draft.include(planRenewal(after()));
  } catch (error) {
    if (!(error instanceof MemfleetError)) throw error;
    draft.warn('The briefs cannot be renewed with this change. `memfleet slim` says why.');
  }
}

/** The sections that each definition's brief leaves out today, by the definition's real path. */
export const sparedSectionsOf = memoizeWeakly((fleet: Fleet): Map<string, Section[]> => {
  const briefed = hasBriefs(fleet) ? subagentsOf(fleet).filter(({ isBriefed }) => isBriefed) : [];
  return new Map(
    (briefed.length > 0 ? briefsFor(fleet, briefed, readRecord(fleet)) : []).map(({ subagent, cells }) => {
      const stored = subagent.text.replaceAll('\r\n', '\n');
      return [
        subagent.path,
        [...cells].flatMap(([section, { gets }]) =>
          gets || !bodyOf(section) || stored.includes(section.text) ? [] : section,
        ),
      ];
    }),
  );
});

/** Each section with those that get it today, or would with a brief. */
export function sectionsOf(fleet: Fleet): PlacedSection[] {
  const able = subagentsOf(fleet).filter(
    ({ obstacle, agents }) => !obstacle && agents.some((agent) => fleet.selected.includes(agent)),
  );
  const loaded = new Set(
    fleet.selected.flatMap((agent) =>
      contextOf(fleet, agent).loadedInstructions.map(({ realPath }) => realPath),
    ),
  );
  return tableOf(
    committedSectionsOf(fleet).filter(({ path }) => loaded.has(path)),
    briefsFor(fleet, able, readRecord(fleet)),
  );
}

export function lapsedChoicesOf(fleet: Fleet): (Lapse & { file: string })[] {
  const hasRecord = isFile(fleet.files, recordFile(fleet));
  if ((!hasRecord && !hasBriefs(fleet)) || hasMovedText(fleet)) return [];
  return lapsesOf(fleet, readRecord(fleet).to, nameableSectionsOf(fleet)).map((lapse) => ({
    ...lapse,
    file: lapse.at?.path ?? recordFile(fleet),
  }));
}
