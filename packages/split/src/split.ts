import { resolve } from 'node:path';
import { expandHome, isInside, truePath, uniqueBy } from '@memfleet/base/files';
import { Draft, Overlay, type Plan } from '@memfleet/history/plan';
import { assertChangeable, type Fleet, showPath, storesOf, withFiles } from '@memfleet/model';
import { unfold } from '@memfleet/model/store';
import { agentStoresOf, type StoreLayout } from './agent-stores.ts';
import { compact, foldOverfilled, refold } from './compact.ts';
import { describeDistribution, describeSuggestions, warnOfFullIndexes } from './describe.ts';
import { describeAgentStores } from './describe-agent-stores.ts';
import { distribute } from './distribute.ts';
import { type Forgotten, forgottenIn, warnOfForgotten } from './forgotten.ts';
import { makeMainOnly, printsOtherThan } from './main-only.ts';
import { StoreFolders } from './new-stores.ts';
import { namesAnAgent, type SplitOptions } from './options.ts';
import { assertNoFormerWriter, assertNoOtherWriter } from './other-writers.ts';
import { type MemoryOutcome, outcomesOf } from './outcome.ts';
import { recoverShared, strandedSharedStores, withOwnSharedStore } from './own-shared-store.ts';
import { Assignments, agentsNamed } from './owners/assignments.ts';
import { type StoreSurvey, surveyStore } from './owners/survey.ts';
import { answersIn } from './questions.ts';
import { recordOwners } from './record-owners.ts';
import { assertNoRenamedWriter } from './renamed-writers.ts';
import { assertNoReplacedWriter } from './replaced-writers.ts';
import { withShared } from './send-to-shared.ts';
import { pointAtNewStores } from './settings.ts';
import { connectShared, sharedStoreOf, sharedStoresIn } from './shared-store.ts';
import { withSharedTwins } from './shared-twins.ts';
import { type SourceStore, sourcesOf } from './sources.ts';
import { mergeIntoUserScope } from './subagent-stores.ts';
import type { Calibration } from './suggest/index.ts';

export interface SplitPlan extends Plan {
  memories: MemoryOutcome[];
  forgotten: Forgotten[];
  /** The stores that were read. */
  stores: { dir: string; calibration: Calibration | undefined; transcripts: StoreSurvey['transcripts'] }[];
}

interface Run extends StoreLayout {
  assignments: Assignments;
  options: SplitOptions;
}

/** Gives each agent a memory store of its own, and moves each memory to its owner. */
export function planSplit(found: Fleet, given: SplitOptions = {}): SplitPlan {
  assertChangeable(found);
  const options = resolved(found, given);
  const draft = new Draft(found.files, found.root);
  const folders = new StoreFolders(found, options.memoryRoot);
  const answers = answersIn(found, options);
  const agentStores = agentStoresOf(found, folders, answers);
  const { fleet, left } = withOwnSharedStore(draft, found, { agentStores, folders }, answers);
  const selectedStores = agentStores.filter(({ agent }) => fleet.selected.includes(agent));
  const assignments = new Assignments(fleet, options.assign, options.owners);
  const sources = sourcesOf(fleet, agentStores, left, options);
  const stranded = strandedSharedStores(fleet, { agentStores, folders });
  assertNoOtherWriter(fleet, [...agentStores.map(({ dir }) => dir), ...stranded], sources, options);
  assertNoFormerWriter(fleet, agentStores, options);
  describeAgentStores(draft, fleet, agentStores, sources);

  const results = sources.map((source) =>
    splitStore(draft, fleet, source, { agentStores, folders, assignments, options }),
  );
  const forgotten = results.flatMap((result) => result.forgotten);
  warnOfForgotten(draft, forgotten);
  for (const glob of assignments.unmatched)
    draft.warn(`--assign ${glob} matches no memory that is still to be split.`);
  pointAtNewStores(draft, fleet, agentStores, options.local ?? false);
  for (const name of options.mergeSubagent ?? []) mergeIntoUserScope(draft, fleet, name);
  const mainOnly = agentStores.filter(
    ({ agent, dir }) => options.mainOnly || printsOtherThan(fleet, agent, dir),
  );
  makeMainOnly(draft, fleet, mainOnly, options.local ?? false);
  const hasShared = results.some(({ survey }) => survey.decisions.some(({ isShared }) => isShared));
  const shared = uniqueBy(
    [
      ...sharedStoresIn(withFiles(fleet, draft.files)),
      ...(hasShared ? [sharedStoreOf(fleet, 'shared')] : []),
    ],
    ({ dir }) => dir,
  );
  for (const store of shared) connectShared(draft, fleet, store, hasShared ? fleet.agents : fleet.selected);
  // The client does not cap an index that hooks deliver, and every agent pays for the shared one, so it is folded here.
  if (hasShared) compact(draft, fleet, sharedStoreOf(fleet, 'shared'));
  recoverShared(draft, fleet, stranded);
  foldOverfilled(draft, fleet, agentStores);
  for (const store of options.compact ? storesOf(withFiles(fleet, draft.files)) : [])
    if (store.agents.some((agent) => fleet.selected.includes(agent))) compact(draft, fleet, store);
  recordOwners(draft, fleet, { agentStores, folders }, answers);
  warnOfFullIndexes(draft, fleet, selectedStores);
  const stores = results.map(({ survey: { store, calibration, transcripts } }) => ({
    dir: store.dir,
    calibration,
    transcripts,
  }));
  return {
    ...draft.finish(),
    memories: results.flatMap(({ survey }) => outcomesOf(survey)),
    forgotten,
    stores,
  };
}

function resolved(fleet: Fleet, options: SplitOptions): SplitOptions {
  const { memoryRoot = fleet.config.split?.memoryRoot, from } = options;
  const locate = (path: string) =>
    truePath(fleet.files, resolve(fleet.root, expandHome(path, fleet.environment.home)));
  if (namesAnAgent(fleet, options)) agentsNamed(fleet, options.unassigned, '--unassigned');
  return { ...options, memoryRoot: memoryRoot && locate(memoryRoot), from: [from || []].flat().map(locate) };
}

function splitStore(draft: Draft, fleet: Fleet, source: SourceStore, run: Run) {
  const { dir } = source;
  const { agentStores, assignments, options } = run;
  // A separate draft, which is discarded if its only change would be unfolding the index.
  const own = new Draft(draft.files, fleet.root);
  const unfolding = source.isKept ? new Draft(draft.files, fleet.root) : own;
  const wasFolded = unfold(unfolding, dir) > 0 && !source.isKept;
  const unfolded = withFiles(fleet, new Overlay(draft.files, unfolding.finish().changes));
  const survey = withShared(
    fleet,
    withSharedTwins(fleet, surveyStore(unfolded, source, run, assignments, options)),
    agentStores,
    options,
  );
  assertNoRenamedWriter(fleet, survey, agentStores, options);
  assertNoReplacedWriter(fleet, survey, agentStores);
  const distribution = distribute(own, fleet, survey, run, options);
  describeDistribution(own, unfolded, survey, distribution, agentStores);
  const forgotten = forgottenIn(fleet, survey, agentStores, distribution.leaving);
  const isIdle =
    distribution.leaving.size === 0 &&
    own.finish().changes.every(({ path, isBookkeeping }) => isBookkeeping || isInside(dir, path));
  if (wasFolded && !isIdle) refold(own, fleet, { dir, kind: 'agent', name: showPath(fleet, dir) });

  const plan = own.finish();
  if (wasFolded && isIdle)
    draft.include({
      ...plan,
      summary: [],
      changes: plan.changes.filter(({ isBookkeeping }) => isBookkeeping),
      notes: plan.notes.filter(({ level }) => level === 'warning'),
    });
  else draft.include(plan);
  describeSuggestions(draft, survey);
  return { survey, forgotten };
}
