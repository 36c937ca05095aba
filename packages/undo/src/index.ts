export { type ApplyOptions, applyPlan, assertNotInterrupted } from './apply.ts';
export { mayBeHistoryOf } from './checkout-id.ts';
export { type HistoryEntry, newestIdOf, RENEWAL, readHistory } from './history.ts';
export { claimHistory, historyDir } from './history-dirs.ts';
export { type MergeBack, planMergeBack } from './merge-back.ts';
export type { NewerMemories } from './newness.ts';
export type { UndoPlan } from './reverse.ts';
export type { UndoOptions } from './stores-in-use.ts';
export { applyUndo, planUndo } from './undo.ts';
