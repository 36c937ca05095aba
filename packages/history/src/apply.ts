import { type Environment, loadFleet } from '@memfleet/model';
import { LEDGER_ADDED } from '@memfleet/model/store';
import { environmentIn, type GateOptions, hasPassed, passGate } from './gate/gate.ts';
import { claimHistory, dirsIn, historyDirsOf } from './log/history-dirs.ts';
import { completeLedger } from './log/ledger.ts';
import {
  applyJournaled,
  assertAllFinished,
  isUnfinished,
  type Journaling,
  listJournals,
  type Plan,
  type Progress,
} from './plan/index.ts';
import { withAgentDirs } from './undo/moved-agents.ts';
import { planReversal } from './undo/reverse.ts';

export interface ApplyOptions extends GateOptions {
  /** The fleet's environment. Defaults to this process's, provided that `stateDir` is this process's too. */
  environment?: Environment;
  /** Where journals are kept. */
  stateDir: string;
  /** Names this apply in the history. */
  command: string;
  onProgress?: Progress;
}

/** Writes a plan, all of it or none. Its journal reaches the disk first, so even a killed run can be undone. */
export async function applyPlan(plan: Plan, options: ApplyOptions): Promise<void> {
  const { stateDir, command, onProgress } = options;
  const hasDecisions = plan.operations?.some(({ kind }) => kind === LEDGER_ADDED);
  if (plan.changes.length === 0 && !plan.bookkeeping?.length && !hasDecisions) return;
  const environment = environmentIn(options);
  if (environment && !hasPassed(plan)) passGate(loadFleet({ dir: plan.root, environment }), plan, options);
  const journaling: Journaling = {
    dir: await claimHistory(stateDir, plan.root),
    command,
    planReversal: (entry, journal) => planReversal(plan.root, entry, journal),
    finish: () => completeLedger(plan),
  };
  await applyJournaled(withAgentDirs(plan), { ...journaling, onProgress });
}

/** Stops if an earlier apply or undo was cut short. */
export function assertNotInterrupted(stateDir: string, root: string): void {
  // Every command runs this check, and finding a checkout's history can mean reading journals. So look at the file
  // names first.
  if (!dirsIn(stateDir).flatMap(listJournals).some(isUnfinished)) return;
  for (const dir of historyDirsOf(stateDir, root)) assertAllFinished(dir);
}
