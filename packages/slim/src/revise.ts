import { listOf, MemfleetError, unique } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { holdsHardRule, type Section } from '@memfleet/instructions';
import type { Fleet } from '@memfleet/model';
import { assertCanBrief } from './briefs/cast.ts';
import type { Subagent } from './briefs/subagents.ts';
import { committedSectionsOf, subagentNamesOf, unknownNamesIn } from './choices.ts';
import { assertNamesSections, choiceFor, sectionsNamed } from './names.ts';
import { loadedAgainOf, movedSectionsOf } from './on-demand/index.ts';
import { AUTO, assertIsPlace, gives, isMove, namesIn, type SectionPlace, withCell } from './places.ts';
import type { SlimPlanFile } from './plan-file.ts';
import type { SlimRecord } from './record.ts';
import { selectorFor } from './select/select.ts';
import type { SlimOptions } from './types.ts';

type Choices = SlimRecord['to'];

/** A section that has moved can still be named, to bring it back. */
export const nameableSectionsOf = (fleet: Fleet): Section[] => [
  ...committedSectionsOf(fleet),
  ...movedSectionsOf(fleet).map(({ section }) => section),
];

/** The last choice wins, so a repeated choice moves to the end. `+name` and `-name` amend the earlier place. */
function withChoice(to: Choices, name: string, place: SectionPlace): Choices {
  const { [name]: earlier = AUTO, ...others } = to;
  if (place === AUTO) return others;
  const cells = namesIn(place);
  if (!/^[+-]/.test(place) || cells.some(({ sign }) => !sign) || isMove(earlier))
    return { ...others, [name]: place };
  return {
    ...others,
    [name]: cells.reduce((sum, cell) => withCell(sum, cell.name, cell.sign === '+'), earlier),
  };
}

/** Where the user has edited when a moved file loads, that edit is newer than the choice that moved it. */
export function withHandEdits(fleet: Fleet, record: SlimRecord): SlimRecord {
  const loaded = loadedAgainOf(fleet).map((section) => ({ section, place: 'keep' }));
  const edited = [...movedSectionsOf(fleet), ...loaded].filter(({ section, place }) => {
    const chosen = choiceFor(record.to, section) ?? place;
    return isMove(chosen) && chosen !== place;
  });
  const to = edited.reduce((all, { section, place }) => withChoice(all, `=${section.id}`, place), record.to);
  return { ...record, to };
}

export function withFlags(
  fleet: Fleet,
  record: SlimRecord,
  { keep = [], to = {}, only, all, omit = [] }: SlimOptions,
): SlimRecord {
  assertCanBrief(fleet, [...(only ?? []), ...omit]);
  const flagged = [...Object.entries(to), ...keep.map((name) => [name, 'keep'] as const)];
  for (const [name, place] of flagged) {
    if (place !== AUTO || !Object.hasOwn(record.to, name))
      assertNamesSections(nameableSectionsOf(fleet), name);
    assertKnownPlace(fleet, place);
  }
  return {
    to: flagged.reduce((choices, [name, place]) => withChoice(choices, name, place), record.to),
    only: all ? undefined : (only ?? record.only),
    unspawned: all || only ? undefined : record.unspawned,
    omit: unique([...((!all && record.omit) || []), ...omit]),
  };
}

function assertKnownPlace(fleet: Fleet, place: SectionPlace): void {
  assertIsPlace(place);
  const [unknownName] = unknownNamesIn(fleet, place);
  if (unknownName === undefined) return;
  throw new MemfleetError(`"${unknownName}" is no place for a section, and no subagent has that name`, {
    code: 'unknown-name',
    nextStep: `Choose from ${listOf(subagentNamesOf(fleet), 20)}, or from keep, main, auto, demand and paths:<glob>.`,
  });
}

/** Drops old choices that would take a hard rule from a subagent, since format 1 always kept hard rules. */
export function withoutUnsafeChoices(draft: Draft, fleet: Fleet, choices: Choices): Choices {
  const sections = nameableSectionsOf(fleet);
  const isSafe = ([name, place]: [string, SectionPlace]) => {
    const named = sectionsNamed(sections, name);
    return named.length > 0 && (place === 'keep' || !named.some(holdsHardRule));
  };
  const dropped = Object.entries(choices).filter((choice) => !isSafe(choice));
  if (dropped.length > 0)
    draft.warn(
      `Your earlier choices for ${listOf(dropped.map(([name]) => `"${name.replace(/^=/, '')}"`))} are not kept: each names a section that is gone, or that holds a hard rule and would now go whole. Choose again with --to.`,
    );
  return Object.fromEntries(Object.entries(choices).filter(isSafe));
}

/** Giving one section can bring in its neighbours, so the table is compared again after it has been corrected. */
const ROUNDS = 3;

/** Records only where a plan file differs from slim's own choices, so that the rest stays up to slim. */
export function withPlanFile(
  draft: Draft,
  fleet: Fleet,
  record: SlimRecord,
  file: SlimPlanFile,
  briefed: Subagent[],
): SlimRecord {
  const written = Object.fromEntries(file.sections.map(({ id, place }) => [`=${id}`, place]));
  const rows = Object.entries(file.version === 1 ? withoutUnsafeChoices(draft, fleet, written) : written).map(
    ([name, place]) => {
      const [section] = sectionsNamed(nameableSectionsOf(fleet), name);
      assertKnownPlace(fleet, place);
      if (section) return { name, place, section };
      throw new MemfleetError(`the plan file names "${name.slice(1)}", which is no section today`, {
        code: 'unknown-name',
        nextStep: 'If the files have changed, write a new one with --plan-out.',
      });
    },
  );

  const movedTo = new Map(movedSectionsOf(fleet).map(({ section, place }) => [section.id, place]));
  let { to } = record;
  for (const { name, place, section } of rows)
    if ((isMove(place) || movedTo.has(section.id)) && movedTo.get(section.id) !== place)
      to = withChoice(to, name, place);
  for (let round = 0; round < ROUNDS; round++) {
    const select = selectorFor(fleet, { ...record, to });
    for (const subagent of briefed) {
      const cells = select(subagent);
      for (const { name, place, section } of rows) {
        const [cell, gets] = [cells.get(section), gives(place, subagent.name)];
        if (!cell || gets === undefined || gets === cell.gets) continue;
        if (cell.isCited && !gets)
          draft.warn(`${subagent.name} still gets what its definition cites, whatever the plan file says.`);
        else
          to = withChoice(
            to,
            name,
            ['keep', 'main'].includes(place) ? place : withCell(AUTO, subagent.name, gets),
          );
      }
    }
  }
  return { ...record, to };
}
