import { dirname, join } from 'node:path';
import { groupBy, isFile, isInside, listOf, plural, readText, unique } from '@memfleet/base/files';
import { recordSharedCopies } from '@memfleet/history';
import { Draft, editJsonFile, type Plan } from '@memfleet/history/plan';
import {
  assertOnlyMemories,
  contextOf,
  type Fleet,
  ownSettingsFile,
  showPath,
  sightingsOf,
  storeOf,
  storesOf,
  withFiles,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  addToLedger,
  copyMemories,
  RECORD_NAME,
  readStore,
  SYNC_STAMP_NAME,
  UNSORTED_FOLDER,
} from '@memfleet/model/store';
import type { StoreUse } from './store-uses.ts';

const SWITCH = 'autoMemoryEnabled';
const RECORDS = [RECORD_NAME, '.memfleet-kept.json', SYNC_STAMP_NAME];

/** Leaves each agent one store, which the client loads by itself. */
export function planOwnMemory(fleet: Fleet, uses: StoreUse[]): Plan {
  const draft = new Draft(fleet.files, fleet.root);
  const namesOf = (some: StoreUse[]) => listOf(unique(some.map(({ agent }) => agent.name)));
  const mainOnly = uses.filter(({ isMainOnly }) => isMainOnly);
  for (const { agent } of mainOnly) {
    const own = ownSettingsFile(fleet, agent).path;
    for (const { path, scope, data } of contextOf(fleet, agent).settings.files)
      if ((path === own || scope === 'local') && data[SWITCH] === false)
        editJsonFile(draft, path, [SWITCH], undefined);
    if (contextOf(withFiles(fleet, draft.files), agent).memory.offBecause)
      editJsonFile(draft, own, [SWITCH], true);
  }
  if (mainOnly.length > 0)
    draft.say(`Switch auto-memory on for ${namesOf(mainOnly)}. Their subagents get that index too.`, {
      gives: storesOf(fleet).flatMap(({ kind, dir }) => (kind === 'subagent' ? dir : [])),
    });

  const shared = uses.filter(({ isMainOnly }) => !isMainOnly);
  for (const [dir, own] of groupBy(shared, (use) => use.dir)) {
    assertOnlyMemories(fleet, dir);
    const store = readStore(fleet.files, dir);
    const copies = new Draft(draft.files, fleet.root);
    for (const [target, uses] of groupBy(own, ({ agent }) => storeOf(fleet, agent))) {
      const { receipts } = copyMemories(copies, store, store.memories, target);
      recordSharedCopies(
        copies,
        fleet,
        target,
        uses.map(({ agent }) => agent),
        receipts,
      );
    }
    const plan = copies.finish();
    draft.include(plan);
    if (plan.changes.length > 0) {
      draft.say(
        `Copy ${plural(store.memories.length, 'shared memory', 'shared memories')} to the own store of ${namesOf(own)}. Their subagents get those lines too.`,
        { gives: own.map(({ agent }) => storeOf(fleet, agent)) },
      );
      draft.note(`${showPath(fleet, dir)} stays, for other checkouts. Delete it once they have all left.`);
    }
    draft.warn(
      'A private shared store is not in git. On each other machine that has one, pull this change and run `memfleet eject` there too.',
    );
  }
  return draft.finish();
}

/** The stores of agents that have gone keep their records, since no agent of this project uses them. */
export function planRecordsAway(fleet: Fleet, uses: StoreUse[]): Plan {
  const { files, root } = fleet;
  const draft = new Draft(files, root);
  const stores = storesOf(fleet).map(({ dir }) => dir);
  const common = `_${UNSORTED_FOLDER}`;
  const linked = stores.flatMap((dir) =>
    readText(files, join(dir, INDEX_NAME))?.includes(`${common}/${INDEX_NAME}`)
      ? join(dirname(dir), common)
      : [],
  );
  const records = unique([...stores, ...linked, ...uses.map(({ dir }) => dir)])
    .flatMap((dir) => RECORDS.map((name) => join(dir, name)))
    .filter((file) => isFile(files, file));
  for (const file of records) {
    draft.allow(dirname(file));
    draft.remove(file);
  }
  const seen = records.flatMap((file) => sightingsOf(fleet, dirname(file)).at(-1) ?? []);
  addToLedger(draft, fleet.environment.stateDir, {
    sightings: seen.map((one) => ({ ...one, isEjected: true })),
  });
  if (records.length > 0)
    draft.say(`Remove ${plural(records.length, 'record')} of memfleet's from the stores.`);
  const inUse = storesOf(fleet).flatMap(({ kind, dir }) =>
    kind === 'agent' && !isInside(root, dir) && /[/\\]memfleet[/\\]/.test(dir) ? dirname(dir) : [],
  );
  if (inUse.length > 0)
    draft.note(
      `The agents keep their stores, which Claude Code loads by itself. Do not delete ${listOf(unique(inUse).map((dir) => showPath(fleet, dir)))}.`,
    );
  return draft.finish();
}
