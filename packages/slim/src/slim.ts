import { listOf, MemfleetError, sumOf } from '@memfleet/files';
import type { Via } from '@memfleet/instructions';
import { assertChangeable, contextOf, type Fleet, inheritedBudgetOf, withFiles } from '@memfleet/model';
import { Draft, type Plan } from '@memfleet/plan';
import { assertNamesSections, chosenPlaces } from './choices.ts';
import { decide, type Goal } from './decide.ts';
import { deliver } from './deliver.ts';
import { describeExcess, describeMoves, warnIfIgnored } from './describe.ts';
import { Destinations } from './destinations.ts';
import { type Decisions, layoutsFor } from './layout.ts';
import { omitInstructions } from './omit.ts';
import { outcomesOf, type PlacedSection } from './outcome.ts';
import { placeFrom, type SectionPlace } from './places.ts';
import { assertPlainWording, type SlimPlanFile } from './plan-file.ts';
import type { SlimPointer } from './pointers.ts';
import { assertPromisesKept } from './promises.ts';
import { readRecord, writeRecord } from './record.ts';
import { rewrite } from './rewrite.ts';
import { COARSE, FINE, type Grain } from './sections.ts';
import { type Survey, surveyOf } from './survey.ts';

export interface SlimOptions {
  /** The chars that a subagent may inherit. By default `lint.inheritedBudget`. */
  budget?: number;
  /** Spares the main thread too, with pointers and scoped rules. */
  onDemand?: boolean;
  /** How the main thread gets its own text. By default as in the last run, and at first through a hook. */
  via?: Via;
  /** Sections that stay where subagents inherit them. */
  keep?: string[];
  /** A place for each of these sections: `keep`, `main`, `demand` or `paths:<glob>`. */
  to?: Record<string, string>;
  /** Subagents that get only the hard rules. */
  omit?: string[];
  /** The contents of a plan file. */
  judged?: SlimPlanFile;
}

export interface SlimPlan extends Plan {
  sections: PlacedSection[];
  pointers: SlimPointer[];
  /** The chars of instructions that each selected agent's subagents inherit. */
  inherited: { agent: string; before: number; after: number; budget: number }[];
}

/** Puts each section of the instructions that subagents inherit in the channel that fits it. */
export function planSlim(fleet: Fleet, options: SlimOptions = {}): SlimPlan {
  assertChangeable(fleet);
  if (readRecord(fleet).isFine) return planWith(FINE, fleet, options);
  const coarse = planWith(COARSE, fleet, options);
  const excessOf = ({ inherited }: SlimPlan) =>
    sumOf(inherited, ({ after, budget }) => Math.max(0, after - budget));
  if (excessOf(coarse) === 0) return coarse;
  const fine = planWith(FINE, fleet, options);
  return excessOf(fine) < excessOf(coarse) ? fine : coarse;
}

function planWith(grain: Grain, fleet: Fleet, options: SlimOptions): SlimPlan {
  const survey = surveyOf(fleet, grain);
  const { record } = survey;
  const via = options.via ?? record.via ?? 'hook';
  const budget = options.budget ?? inheritedBudgetOf(fleet);
  const goal = { budget, onDemand: options.onDemand ?? false, via };

  const flagged = flaggedChoices(survey, options);
  const judged = judgementsIn(survey, options.judged, goal);
  const to = inOrder(record.to, judged.corrections, flagged);
  const decisions = decide(
    survey,
    new Map([...chosenPlaces(survey, record.to), ...judged.decisions, ...chosenPlaces(survey, flagged)]),
    goal,
  );
  const layout = layoutsFor(survey, via)(decisions);

  const draft = new Draft(fleet.files, fleet.root);
  const destinations = new Destinations(survey, layout, judged.wordings);
  const files = rewrite(draft, destinations);
  describeMoves(draft, survey, layout, via);
  omitInstructions(draft, fleet, options.omit ?? []);
  deliver(draft, fleet, files, options.omit ?? []);
  writeRecord(draft, fleet, options.omit !== undefined, {
    via: via === 'hook' || files.length === 0 ? undefined : via,
    isSorted: (draft.finish().changes.length > 0 ? goal.onDemand : record.isSorted) || undefined,
    isFine: grain === FINE || undefined,
    to,
    files,
  });

  const after = withFiles(fleet, draft.files);
  assertPromisesKept(survey, layout, after);
  describeRest(draft, options.omit ?? []);
  describeExcess(draft, survey, layout, after, budget);
  warnIfIgnored(draft, fleet);
  return {
    ...draft.finish(),
    sections: outcomesOf(survey, decisions, layout),
    pointers: destinations.pointers,
    inherited: fleet.selected.map((agent) => ({
      agent: agent.name,
      before: contextOf(fleet, agent).inheritedChars,
      after: contextOf(after, agent).inheritedChars,
      budget,
    })),
  };
}

function describeRest(draft: Draft, omitted: string[]): void {
  const { changes, summary } = draft.finish();
  if (changes.length === 0) return;
  if (omitted.length > 0) {
    draft.say(`Give ${listOf(omitted)} only the hard rules, through omitClaudeMd and a SubagentStart hook.`);
    draft.note(
      'With omitClaudeMd, a subagent no longer gets the shared memory index either. It keeps a memory of its own.',
    );
  } else if (summary.length === 0) draft.say("Bring slim's hooks and its record of your choices up to date.");
}

/** A choice that is made again moves to the end, since the last one wins. */
const inOrder = (...all: Record<string, SectionPlace>[]): Record<string, SectionPlace> =>
  Object.fromEntries(
    all
      .flatMap(Object.entries)
      .filter(([name], index, entries) => entries.findLastIndex(([other]) => other === name) === index),
  );

function flaggedChoices(survey: Survey, { keep = [], to = {} }: SlimOptions): Record<string, SectionPlace> {
  const choices = [...Object.entries(to), ...keep.map((name) => [name, 'keep'] as const)];
  for (const [name] of choices) assertNamesSections(survey, name);
  return Object.fromEntries(choices.map(([name, place]) => [name, placeFrom(place)]));
}

/**
 * Every choice in a plan file applies to this run. Only those that differ from slim's own are remembered for later
 * runs.
 */
function judgementsIn(survey: Survey, file: SlimPlanFile | undefined, goal: Goal) {
  if (!file) return { decisions: new Map() as Decisions, corrections: {}, wordings: undefined };
  const ids = new Set(survey.sections.map(({ id }) => id));
  const unknown = file.sections.find(({ id }) => !ids.has(id));
  if (unknown)
    throw new MemfleetError(`the plan file names "${unknown.id}", which is no section today`, {
      code: 'unknown-name',
      nextStep: 'If it has been applied or the files have changed, write a new one with --plan-out.',
    });
  const onDemand = goal.onDemand || file.sections.some(({ place }) => place !== 'keep' && place !== 'main');
  const own = layoutsFor(
    survey,
    goal.via,
  )(decide(survey, chosenPlaces(survey, survey.record.to), { ...goal, onDemand }));
  const usual = new Map(outcomesOf(survey, new Map(), own).map(({ id, place }) => [id, place]));
  const asChoices = (sections: SlimPlanFile['sections']) =>
    Object.fromEntries(sections.map(({ id, place }) => [`=${id}`, place]));

  const destinations = new Destinations(survey, own);
  rewrite(new Draft(survey.fleet.files, survey.fleet.root), destinations, { inheritedOnly: true });
  const reworded = (file.pointers ?? []).filter(
    ({ file: path, when }) => !destinations.pointers.some((one) => one.file === path && one.when === when),
  );
  for (const pointer of reworded) assertPlainWording(pointer);
  return {
    decisions: chosenPlaces(survey, asChoices(file.sections)),
    corrections: asChoices(file.sections.filter(({ id, place }) => usual.get(id) !== place)),
    wordings: new Map(reworded.map(({ file: path, when }) => [path, when.replace(/\.$/, '')])),
  };
}
