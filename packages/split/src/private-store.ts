import { truePath } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { type Agent, defaultMemoryDir, type Fleet, withFiles } from '@memfleet/model';
import { addToLedger, openStore } from '@memfleet/model/store';
import { inheritedStore } from './agent-stores.ts';
import { type Extras, isMainOnly, makeMainOnly } from './main-only.ts';
import { StoreFolders } from './new-stores.ts';
import { recordOwner } from './record-owners.ts';
import { pointAtNewStores } from './settings.ts';
import { connectShared, sharedStoresIn } from './shared-store.ts';
import { namesakesOf } from './strays.ts';

/** Gives a new agent a store that only its main thread reads. `fill` writes the store's first files. */
export function createPrivateStore(
  draft: Draft,
  fleet: Fleet,
  agent: Agent,
  memoryRoot: string | undefined,
  fill: (dir: string) => Extras,
): void {
  const defaultStore = truePath(fleet.files, defaultMemoryDir(fleet, agent));
  const dir = new StoreFolders(withFiles(fleet, draft.files), memoryRoot).take(agent, defaultStore);
  openStore(draft, dir);
  const extras = fill(dir);
  draft.note('The private files are for the main thread of their own agent.', { gives: [dir] });
  recordOwner(draft, fleet, agent, dir);
  makeMainOnly(draft, fleet, [{ agent, dir }], false, extras);
}

/** Gives a new agent an empty store, and connects it to the shared stores. `fleet` must include that agent. */
export function createStore(
  draft: Draft,
  fleet: Fleet,
  agent: Agent,
  memoryRoot: string | undefined,
): string {
  const folders = new StoreFolders(fleet, memoryRoot);
  const dir = folders.take(agent, inheritedStore(fleet, agent), { isAdded: true });
  const agentStores = [{ agent, dir, isNew: true }];
  pointAtNewStores(draft, fleet, agentStores, false);
  recordOwner(draft, fleet, agent, dir);
  if (isMainOnly(fleet, agent)) makeMainOnly(draft, fleet, agentStores, false);
  const shared = sharedStoresIn(fleet);
  for (const store of shared) connectShared(draft, fleet, store, [agent]);
  const gives = shared.map((store) => store.dir).filter((one) => fleet.files.stat(one));
  if (gives.length > 0) draft.note(`${agent.name} can read what all agents share.`, { gives });
  addToLedger(draft, fleet.environment.stateDir, {
    pairings: namesakesOf(fleet, folders, agent, dir).map((store) => ({
      stores: [dir, store],
      isSame: false,
    })),
  });
  return dir;
}
