import { join } from 'node:path';
import { historyDirFinder } from '@memfleet/history';
import type { Environment, Fleet, StoreSummary } from '@memfleet/model';
import { readState } from './state.ts';
import { readStatus } from './status.ts';
import { syncedStoresOf } from './stores.ts';

export interface LastSync {
  /** When a sync last reached the remote. */
  syncedAt: number | null;
  hasFailed: boolean;
  /** The last sync failed, or a store that sync covers has been written since. */
  isBehind: boolean;
}

/** Returns a look-up of a project's last sync, which reads the records of checkouts only once. */
export function lastSyncFinder({
  stateDir,
}: Environment): (fleet: Fleet, stores: StoreSummary[]) => LastSync {
  const historyOf = historyDirFinder(stateDir);
  return (fleet, stores) => {
    const syncDir = join(historyOf(fleet.root), 'sync');
    const [{ syncedAt, failure }, state] = [readStatus(syncDir), readState(syncDir)];
    const covered = syncedStoresOf(fleet, state).map(({ dir }) => dir);
    const isNewer = stores.some(
      ({ dir, times }) => covered.includes(dir) && times.some((time) => time > syncedAt),
    );
    const hasFailed = failure !== undefined;
    return { syncedAt: (state.remote && syncedAt) || null, hasFailed, isBehind: hasFailed || isNewer };
  };
}
