export { type ApplyOptions, applyPlan, assertNotInterrupted } from './apply.ts';
export { type HistoryEntry, readHistory } from './history.ts';
export { historyDir } from './history-dirs.ts';
export { type MergeBack, planMergeBack } from './merge-back.ts';
export type { NewerMemories } from './newness.ts';
export type { UndoPlan } from './reverse.ts';
export type { UndoOptions } from './stores-in-use.ts';
export { applyUndo, planUndo } from './undo.ts';
