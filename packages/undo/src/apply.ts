import { unique } from '@memfleet/files';
import { applyJournaled, assertAllFinished, type Plan, type Progress } from '@memfleet/plan';
import { historyDir, historyDirAt } from './history-dirs.ts';
import { planReversal } from './reverse.ts';

export interface ApplyOptions {
  /** Where journals are kept. */
  stateDir: string;
  /** Names this apply in the history. */
  command: string;
  onProgress?: Progress;
}

/** Writes a plan, all of it or none. Its journal reaches the disk first, so even a killed run can be undone. */
export function applyPlan(plan: Plan, { stateDir, command, onProgress }: ApplyOptions): Promise<void> {
  return applyJournaled(plan, {
    dir: historyDir(stateDir, plan.root),
    command,
    onProgress,
    planReversal: (entry, journal) => planReversal(plan.root, entry, journal),
  });
}

/** Stops if an earlier apply or undo was cut short. */
export function assertNotInterrupted(stateDir: string, root: string): void {
  for (const dir of unique([historyDir(stateDir, root), historyDirAt(stateDir, root)]))
    assertAllFinished(dir);
}
