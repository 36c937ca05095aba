import { memoize } from '@memfleet/files';
import type { Via } from '@memfleet/instructions';
import { type Agent, contextOf, withFiles } from '@memfleet/model';
import { Draft } from '@memfleet/plan';
import { Destinations } from './destinations.ts';
import { KINDS, type Kind } from './kinds.ts';
import { type Decisions, type Layout, layoutsFor } from './layout.ts';
import type { SectionPlace } from './places.ts';
import { rewrite } from './rewrite.ts';
import type { Section } from './sections.ts';
import { baseOf, readersOf } from './sources.ts';
import { narrowed, type Survey } from './survey.ts';

export interface Goal {
  budget: number;
  onDemand: boolean;
  via: Via;
}

/** How many sections are tried for moving back. Each try renders the files again. */
const MOST_RETURNS = 12;
/** These stay if the budget is out of reach anyway. */
const ESSENTIAL: Kind[] = ['commands', 'opening'];

/**
 * Starts from the user's choices, and moves as few more sections as it takes for every selected agent to meet the
 * budget.
 */
export function decide(survey: Survey, chosen: Decisions, goal: Goal): Decisions {
  const { fleet, sections, classify } = survey;
  // From another launch dir, an agent would have to ask before it follows a pointer.
  const isReadFromAfar = memoize((home: string) =>
    readersOf(fleet, home).some(({ dir }) => dir !== baseOf(fleet, home)),
  );
  const fittingPlace = (section: Section): SectionPlace => {
    const { kind, glob } = classify(section);
    if (!goal.onDemand) return 'main';
    if (glob) return `paths:${glob}`;
    const isReference =
      kind === 'lookup' || kind === 'background' || (kind !== 'steering' && section.source.isDocument);
    return isReference && !isReadFromAfar(section.source.home) ? 'demand' : 'main';
  };

  const isEssential = (section: Section) =>
    ESSENTIAL.includes(classify(section).kind) && section.source.path === section.source.home;

  const decisions: Decisions = new Map(chosen);
  const free = sections.filter((section) => section.savedChars > 0 && !chosen.has(section));
  for (const section of goal.onDemand && !survey.record.isSorted
    ? free.filter(({ from }) => from === 'main')
    : [])
    decisions.set(section, { place: fittingPlace(section) });

  for (const agent of fleet.selected) {
    const own = narrowed(
      survey,
      new Set(contextOf(fleet, agent).loadedInstructions.map(({ realPath }) => realPath)),
    );
    const layoutOf = layoutsFor(own, goal.via);
    const settled = own.sections.flatMap((section) => {
      const decision = decisions.get(section);
      return decision ? [[section, decision] as const] : [];
    });
    const placing = (some: Section[]) =>
      some.map((section) => [section, { place: fittingPlace(section) }] as const);
    const roomAfter = (some: Section[]) =>
      goal.budget - inheritedAfter(own, layoutOf(new Map([...settled, ...placing(some)])), agent);
    if (roomAfter([]) >= 0) continue;

    const candidates = own.sections
      .filter((section) => section.from === 'keep' && section.savedChars > 0 && !decisions.has(section))
      .sort((a, b) => rankOf(survey, a) - rankOf(survey, b) || b.savedChars - a.savedChars);
    const isInReach = roomAfter(candidates) >= 0;
    const moving = isInReach
      ? fewest(candidates, roomAfter)
      : candidates.filter((section) => !isEssential(section));
    if (isInReach || roomAfter(moving) > roomAfter([]))
      for (const [section, decision] of placing(moving)) decisions.set(section, decision);
  }
  return decisions;
}

/** Generated text comes back whenever its tool runs, so it is moved only after other text of its kind. */
const rankOf = ({ classify }: Survey, section: Section) =>
  KINDS.indexOf(classify(section).kind) + Number(section.isGenerated) / 2;

/**
 * Finds the shortest prefix of the candidates that meets the budget. Then leaves in place those that fit after all, the
 * most useful first.
 */
function fewest(candidates: Section[], roomAfter: (some: Section[]) => number): Section[] {
  let [low, high] = [1, candidates.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (roomAfter(candidates.slice(0, middle)) >= 0) high = middle;
    else low = middle + 1;
  }
  let moving = candidates.slice(0, high);
  let [room, tries] = [roomAfter(moving), 0];
  for (const section of moving.toReversed()) {
    if (section.savedChars > room || tries++ >= MOST_RETURNS) continue;
    const others = moving.filter((other) => other !== section);
    const left = roomAfter(others);
    if (left >= 0) [moving, room] = [others, left];
  }
  return moving;
}

function inheritedAfter(survey: Survey, layout: Layout, agent: Agent): number {
  const { fleet } = survey;
  const draft = new Draft(fleet.files, fleet.root);
  rewrite(draft, new Destinations(survey, layout), { inheritedOnly: true });
  return contextOf(withFiles(fleet, draft.files), agent).inheritedChars;
}
