import { MemfleetError } from '@memfleet/base/files';
import { applyUndo, historyDir, planUndo } from '@memfleet/history';
import { isUnfinished, listJournals, makeDir } from '@memfleet/history/plan';
import { type Fleet, loadFleet } from '@memfleet/model';
import type { SyncPlan } from './plan.ts';
import { syncDirOf } from './state.ts';
import { noteAttempt } from './status.ts';
import { applySync, planSync, type SyncOptions } from './sync.ts';

type Site = Pick<Fleet, 'root' | 'environment'>;

const MOST_TRIES = 4;
const PATIENCE_MS = 240_000;

/** Rolls back the writes of a sync that was killed. The next sync makes them again. */
export async function rollBackKilledSync({ root, environment }: Site): Promise<void> {
  const wasKilled = listJournals(historyDir(environment.stateDir, root)).some(isUnfinished);
  const undo = wasKilled ? planUndo(root, environment.stateDir, { environment }) : undefined;
  if (undo && undo.entry.status !== 'applied' && undo.journal.command === 'sync')
    await applyUndo(undo, environment);
}

/** Syncs without asking, and starts again if an agent saves or another machine pushes meanwhile. Gives the last plan. */
export async function syncNow(
  site: Site,
  options: SyncOptions = {},
  onPlan?: (plan: SyncPlan) => void,
): Promise<SyncPlan> {
  await rollBackKilledSync(site);
  for (let tries = 1; ; tries++) {
    const plan = await planSync(loadFleet({ dir: site.root, environment: site.environment }), options);
    onPlan?.(plan);
    try {
      await applySync(plan);
      if (!plan.isPartial || tries === MOST_TRIES) return plan;
    } catch (error) {
      if (!(error instanceof MemfleetError) || error.code !== 'changed-meanwhile' || tries === MOST_TRIES)
        throw error;
    }
  }
}

/** For the hooks, whose output nobody sees. Lint reports what is noted here. */
export async function syncInBackground(site: Site): Promise<void> {
  const syncDir = syncDirOf(site);
  makeDir(syncDir, 0o700);
  noteAttempt(syncDir);
  // The sync from a session's start may still be running at its end, and knows nothing of what was saved since.
  for (const deadline = Date.now() + PATIENCE_MS; ; ) {
    const error = await syncNow(site).then(
      () => undefined,
      (thrown) => thrown,
    );
    if (!error) return;
    if (error.code !== 'locked' || Date.now() > deadline) return noteAttempt(syncDir, String(error.message));
  }
}
