import { plural, sumOf } from '@memfleet/base/files';
import { Draft, Overlay, type Plan } from '@memfleet/history/plan';
import { type Fleet, type FleetStore, foldOptionsFor, withFiles } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { isStanding, isSuperseded, type Located, memoriesIn, readStore, unfold } from '@memfleet/model/store';
import { compact } from '@memfleet/split';
import { applyActions } from '../correct/actions.ts';
import { type Doubt, doubtsIn } from '../doubts/doubts.ts';
import type { TidyPlanFile } from '../doubts/plan-file.ts';
import { applyVerdicts } from '../doubts/verdicts.ts';
import { type StoreInfo, storeInfoOf } from '../list.ts';
import { RECALL_OFFER, wouldGainByRecall } from '../recall/auto.ts';
import { addHooks } from '../room.ts';
import { chosenStores, type StoreChoice } from '../stores.ts';
import { repairLinks } from './links.ts';
import { indexOrphans } from './orphans.ts';
import { mergeRepeats } from './repeats.ts';

export interface TidyOptions extends StoreChoice {
  verdicts?: TidyPlanFile;
}

export interface TidyPlan extends Plan {
  stores: { before: StoreInfo; after: StoreInfo }[];
  /** What is left to judge afterwards. */
  doubts: Doubt[];
}

/** Mends each store, and folds each index that is full. No text is deleted but an exact repeat, or what a plan file forgets. */
export function planTidy(fleet: Fleet, options: TidyOptions = {}): TidyPlan {
  const draft = new Draft(fleet.files, fleet.root);
  const stores = chosenStores(fleet, options);
  // Results are cached for each view, so the changing draft needs a new view each time.
  const now = () => withFiles(fleet, new Overlay(fleet.files, draft.finish().changes));
  const existing = stores.filter(({ dir }) => fleet.files.stat(dir));

  for (const store of existing) {
    repairLinks(draft, fleet, store);
    mergeRepeats(draft, store);
    indexOrphans(draft, fleet, store);
  }
  const { verdicts } = options;
  const mended = now();
  const stale = verdicts
    ? sumOf(existing, (store) => applyVerdicts(draft, store, doubtsIn(mended, store), verdicts))
    : 0;
  applyActions(draft, fleet, verdicts?.actions ?? []);
  if (stale > 0)
    draft.warn(
      `${plural(stale, 'verdict is', 'verdicts are')} passed over: the entries have changed, or are settled already.`,
    );
  for (const store of existing) {
    makeRoom(draft, fleet, store);
    addHooks(draft, fleet, store);
  }

  const after = now();
  const sizes = stores.map((store) => ({
    before: storeInfoOf(fleet, store),
    after: storeInfoOf(after, store),
  }));
  for (const { name } of sizes.map((one) => one.after).filter(({ isFull }) => isFull))
    draft.warn(
      `${name}'s index is still full: what is left in it are comments, or lines that lead to other entries.`,
    );
  if (wouldGainByRecall(after)) draft.note(RECALL_OFFER);
  return { ...draft.finish(), stores: sizes, doubts: existing.flatMap((store) => doubtsIn(after, store)) };
}

/** Folded entries that are standing, or were lately read or recalled, come back if all of them then fit. */
function makeRoom(draft: Draft, fleet: Fleet, store: FleetStore): void {
  const { lastUse } = foldOptionsFor(fleet, store);
  const isKept = (located: Located) => isStanding(located.store, located.memory);
  const isUsed = ({ memory }: Located) =>
    lastUse(memory) !== undefined && !memory.entries.some(({ passage }) => isSuperseded(passage.text));
  for (const isWanted of [(located: Located) => isKept(located) || isUsed(located), isKept]) {
    const trial = new Draft(draft.files, fleet.root);
    const count = unfold(trial, store.dir, (located, hasNewer) => isWanted(located) && !hasNewer);
    if (count === 0) break;
    trial.say(
      `Bring ${plural(count, 'entry', 'entries')} back into ${store.name}'s index, as standing or lately used.`,
    );
    compact(trial, fleet, store);
    const folded = memoriesIn(readStore(trial.files, store.dir)).filter(
      (one) => one.store.indexName !== INDEX_NAME,
    );
    if (folded.some(isWanted)) continue;
    draft.include(trial.finish());
    return;
  }
  compact(draft, fleet, store);
}
