import { truePath } from '@memfleet/files';
import { type Agent, defaultMemoryDir, type Fleet, ownerOf, withFiles } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import { openStore, receiptsFor, updateRecord } from '@memfleet/store';
import { type Extras, makeMainOnly } from './main-only.ts';
import { StoreFolders } from './new-stores.ts';

/** Gives a new agent a store that only its main thread reads. `fill` writes the store's first files. */
export function createPrivateStore(
  draft: Draft,
  fleet: Fleet,
  agent: Agent,
  memoryRoot: string | undefined,
  fill: (dir: string) => Extras,
): void {
  const shared = truePath(fleet.files, defaultMemoryDir(fleet.files, agent));
  const dir = new StoreFolders(withFiles(fleet, draft.files), memoryRoot).take(agent, shared);
  openStore(draft, dir);
  const extras = fill(dir);
  updateRecord(draft, dir, (record) => {
    record.owner = ownerOf(fleet, agent, dir);
    // It never knew the shared store, so no later split owes it copies from there.
    receiptsFor(record, shared);
  });
  makeMainOnly(draft, fleet, [{ agent, dir }], false, extras);
}
