import { type Agent, defaultMemoryDir, type Fleet } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import { newStoreDir } from './homes.ts';
import { readLedger, writeLedger } from './ledger.ts';
import { type Extras, makeMainOnly } from './main-only.ts';

/** Gives a new agent a store that only its main thread reads. `fill` writes the store's first files. */
export function createPrivateStore(
  draft: Draft,
  fleet: Fleet,
  agent: Agent,
  memoryRoot: string | undefined,
  fill: (dir: string) => Extras,
): void {
  const shared = fleet.files.realPath(defaultMemoryDir(fleet.files, agent));
  const dir = newStoreDir(fleet, agent, shared, memoryRoot);
  draft.allow(dir);
  const extras = fill(dir);
  // It never knew the shared store, so no later split owes it copies from there.
  writeLedger(draft, dir, { [shared]: { owned: [], unsorted: {} }, ...readLedger(draft.files, dir) });
  makeMainOnly(draft, fleet, [{ agent, dir }], false, extras);
}
