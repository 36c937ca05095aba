import { join, resolve } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { expandHome, isFile, isInside, MemfleetError, plural, unique } from '@memfleet/files';
import { assertChangeable, type Fleet, showPath, withFiles } from '@memfleet/model';
import { Draft, Overlay, type Plan } from '@memfleet/plan';
import { foldIndex, unfoldIndex } from './compact.ts';
import { describeDistribution, describeHomes, describeSuggestions, warnOfFullIndexes } from './describe.ts';
import { distribute } from './distribute.ts';
import { type Home, homesOf } from './homes.ts';
import { makeMainOnly } from './main-only.ts';
import type { SplitOptions } from './options.ts';
import { type MemoryOutcome, outcomesOf } from './outcome.ts';
import { Assignments, agentsNamed } from './owners/assignments.ts';
import { type Survey, surveyStore } from './owners/survey.ts';
import { pointAtNewStores } from './settings.ts';
import type { Calibration } from './suggest/index.ts';

export interface SplitPlan extends Plan {
  memories: MemoryOutcome[];
  /** The stores that were read. */
  stores: { dir: string; calibration: Calibration | undefined; transcripts: Survey['transcripts'] }[];
}

/** Gives each agent a memory store of its own, and moves each memory to its owner. */
export function planSplit(fleet: Fleet, given: SplitOptions = {}): SplitPlan {
  assertChangeable(fleet);
  const options = resolved(fleet, given);
  const draft = new Draft(fleet.files, fleet.root);
  const homes = homesOf(fleet, options.memoryRoot);
  const selectedHomes = homes.filter(({ agent }) => fleet.selected.includes(agent));
  const assignments = new Assignments(fleet, options.assign, options.owners);
  describeHomes(draft, fleet, homes);

  const surveys = sourcesOf(fleet, homes, selectedHomes, options).map((dir) =>
    splitStore(draft, fleet, dir, homes, assignments, options),
  );
  for (const glob of assignments.unmatched)
    draft.warn(`--assign ${glob} matches no memory that is still in a shared store.`);
  pointAtNewStores(draft, fleet, homes, options.local ?? false);
  if (options.mainOnly) makeMainOnly(draft, fleet, homes, options.local ?? false);
  for (const { agent, dir } of options.compact ? selectedHomes : []) {
    const count = foldIndex(draft, dir);
    if (count > 0)
      draft.say(
        `Fold the ${plural(count, 'oldest entry', 'oldest entries')} of ${agent.name}'s index into linked sub-indexes.`,
      );
  }
  warnOfFullIndexes(draft, fleet, selectedHomes);
  const stores = surveys.map(({ store, calibration, transcripts }) => ({
    dir: store.dir,
    calibration,
    transcripts,
  }));
  return { ...draft.finish(), memories: surveys.flatMap(outcomesOf), stores };
}

function resolved(fleet: Fleet, options: SplitOptions): SplitOptions {
  const { memoryRoot = fleet.config.split?.memoryRoot, unassigned, from } = options;
  const locate = (path: string | undefined) =>
    path && resolve(fleet.root, expandHome(path, fleet.environment.home));
  if (unassigned && unassigned !== 'copy' && unassigned !== 'keep')
    agentsNamed(fleet, unassigned, '--unassigned');
  return {
    ...options,
    memoryRoot: locate(memoryRoot),
    from: from && fleet.files.realPath(locate(from) as string),
  };
}

function sourcesOf(
  fleet: Fleet,
  homes: Home[],
  selectedHomes: Home[],
  { from, owners }: SplitOptions,
): string[] {
  const refuse = (file: string, cause: string, nextStep: string) =>
    new MemfleetError(cause, { code: 'usage', file, nextStep });
  if (from && !isFile(fleet.files, join(from, INDEX_NAME))) {
    throw refuse(
      from,
      `is not a memory store: it has no ${INDEX_NAME}`,
      'Give --from the directory that has the index.',
    );
  }
  if (
    from &&
    [fleet.root, fleet.environment.home, ...homes.map(({ dir }) => join(dir, '..'))].some((dir) =>
      isInside(from, dir),
    )
  ) {
    throw refuse(from, 'holds more than a memory store', 'Give --from a directory that has only memories.');
  }
  const sources = unique([...selectedHomes.flatMap((home) => home.sources), ...(from ? [from] : [])]);
  const tooWide = sources.find((dir) =>
    [fleet.root, fleet.environment.home].some((other) => isInside(dir, other)),
  );
  if (tooWide)
    throw refuse(
      tooWide,
      'is named as a memory store, but holds your repo or your home',
      'Give autoMemoryDirectory a directory that has only memories.',
    );
  const foreign = owners?.memories.find(({ store }) => !sources.includes(store));
  if (foreign)
    throw refuse(
      foreign.store,
      'the plan file is for this store, which this run does not read',
      `Add --from ${showPath(fleet, foreign.store)} if you mean to adopt it.`,
    );
  return sources;
}

function splitStore(
  draft: Draft,
  fleet: Fleet,
  dir: string,
  homes: Home[],
  assignments: Assignments,
  options: SplitOptions,
): Survey {
  // In a draft of its own, which is thrown away if unfolding the index is all that would happen.
  const own = new Draft(draft.files, fleet.root);
  const wasFolded = unfoldIndex(own, dir);
  const unfolded = withFiles(fleet, new Overlay(draft.files, own.finish().changes));
  const survey = surveyStore(unfolded, dir, homes, assignments, options);
  const distribution = distribute(own, fleet, survey, homes, options);
  describeDistribution(own, unfolded, survey, distribution);
  if (wasFolded) foldIndex(own, dir);
  const plan = own.finish();
  if (plan.changes.some(({ path }) => !wasFolded || !isInside(dir, path))) draft.include(plan);
  else
    draft.include({
      ...plan,
      summary: [],
      changes: [],
      notes: plan.notes.filter(({ level }) => level === 'warning'),
    });
  describeSuggestions(draft, survey);
  return survey;
}
