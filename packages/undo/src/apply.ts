import { unique } from '@memfleet/files';
import { applyJournaled, assertAllFinished, type Journaling, type Plan, type Progress } from '@memfleet/plan';
import { historyDir, historyDirAt } from './history-dirs.ts';
import { ownerUpdatesAfterApply } from './owner-updates.ts';
import { planReversal } from './reverse.ts';

export interface ApplyOptions {
  /** Where journals are kept. */
  stateDir: string;
  /** Names this apply in the history. */
  command: string;
  onProgress?: Progress;
}

/** Writes a plan, all of it or none. Its journal reaches the disk first, so even a killed run can be undone. */
export async function applyPlan(plan: Plan, { stateDir, command, onProgress }: ApplyOptions): Promise<void> {
  const journaling: Journaling = {
    dir: historyDir(stateDir, plan.root),
    command,
    planReversal: (entry, journal) => planReversal(plan.root, entry, journal),
  };
  await applyJournaled(plan, { ...journaling, onProgress });
  await applyJournaled(ownerUpdatesAfterApply(plan), journaling);
}

/** Stops if an earlier apply or undo was cut short. */
export function assertNotInterrupted(stateDir: string, root: string): void {
  for (const dir of unique([historyDir(stateDir, root), historyDirAt(stateDir, root)]))
    assertAllFinished(dir);
}
