import { resolve } from 'node:path';
import { expandHome, unique } from '@memfleet/files';
import { assertChangeable, type Fleet, Sessions } from '@memfleet/model';
import { Draft, type Plan } from '@memfleet/plan';
import { describeDistribution, describeHomes, warnOfFullIndexes } from './describe.ts';
import { distribute } from './distribute.ts';
import { homesOf } from './homes.ts';
import { decideOwners } from './owners.ts';
import { pointAtNewStores } from './settings.ts';
import { readStore } from './store.ts';

export interface SplitOptions {
  /** The directory that holds the new stores. */
  memoryRoot?: string;
  /** Writes `settings.local.json` in place of `settings.json`. */
  local?: boolean;
}

/** Gives each agent a memory store of its own, and moves each memory to its owner. */
export function planSplit(fleet: Fleet, options: SplitOptions = {}): Plan {
  assertChangeable(fleet);
  const draft = new Draft(fleet.files, fleet.root);
  const memoryRoot = options.memoryRoot ?? fleet.config.split?.memoryRoot;
  const homes = homesOf(
    fleet,
    memoryRoot && resolve(fleet.root, expandHome(memoryRoot, fleet.environment.home)),
  );
  describeHomes(draft, fleet, homes);

  const sessions = new Sessions(fleet);
  const selected = new Set(fleet.selected);
  for (const dir of unique(
    homes.filter(({ agent }) => selected.has(agent)).flatMap(({ sources }) => sources),
  )) {
    const store = readStore(draft.files, dir);
    const decisions = decideOwners(fleet, store, sessions);
    describeDistribution(draft, fleet, store, decisions, distribute(draft, fleet, store, decisions, homes));
  }
  pointAtNewStores(draft, fleet, homes, options.local ?? false);
  warnOfFullIndexes(draft, fleet, homes);
  return draft.finish();
}
