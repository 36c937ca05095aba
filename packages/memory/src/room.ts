import { join } from 'node:path';
import { readText, truePath } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { installHooks } from '@memfleet/instructions';
import { type Fleet, type FleetStore, foldOptionsFor, usedHookSitesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { hooksWithRoomToGrow, partsOf, readManifest, resolvePrinted } from '@memfleet/model/hook-script';
import { fullnessOf } from '@memfleet/model/store';
import { compact } from '@memfleet/split';

type Target = Pick<FleetStore, 'dir' | 'kind' | 'name' | 'agents'>;

/** Call this after adding entries. It folds the index if it is now full, so that the new entries load. */
export function makeRoomIn(draft: Draft, fleet: Fleet, store: Target): void {
  compact(draft, fleet, store);
  addHooks(draft, fleet, store);
}

/** A small change is no reason to fold an index that still loads whole, or that it has made no longer. */
export function makeRoomIfCut(draft: Draft, fleet: Fleet, store: FleetStore): void {
  const [before = '', text = ''] = [fleet, draft].map(({ files }) =>
    readText(files, join(store.dir, INDEX_NAME)),
  );
  if (text.length > before.length && fullnessOf(text, foldOptionsFor(fleet, store)) > 1)
    makeRoomIn(draft, fleet, store);
}

/**
 * Adds hooks for an index that hooks deliver. Such an index is cut where its hooks run out, which may be well before
 * the cap.
 */
export function addHooks(draft: Draft, fleet: Fleet, { dir, name, agents }: Target): void {
  const { files, environment } = fleet;
  for (const site of agents.flatMap((agent) => usedHookSitesOf(fleet, agent))) {
    const manifest = readManifest(draft.files, site.dir);
    const isIndex = ({ path }: { path: string }) =>
      truePath(files, resolvePrinted(path, { ...site, home: environment.home })) === join(dir, INDEX_NAME);
    const group = manifest?.groups.find((one) => one.files.some(isIndex));
    const parts = group ? partsOf(draft.files, environment.home, site, group) : [];
    if (!manifest || !group || parts.length <= group.hooks) continue;
    const groups = manifest.groups.map((one) =>
      one === group ? { ...one, hooks: hooksWithRoomToGrow(parts) } : one,
    );
    installHooks(draft, site, { ...manifest, groups });
    draft.say(`Add hooks, so that all of ${name}'s index arrives.`);
  }
}
