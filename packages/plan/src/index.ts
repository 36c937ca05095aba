export { type ApplyOptions, applyPlan, assertNotInterrupted } from './apply.ts';
export { diffLines } from './diff.ts';
export { Draft, type WriteOptions } from './draft.ts';
export { writeDurably } from './durable.ts';
export type { Progress } from './execute.ts';
export { attempt } from './execute.ts';
export { type HistoryEntry, readHistory } from './history.ts';
export { historyDir, type Journal, type JournalEntry } from './journal.ts';
export { editJsonFile, type JsonPath } from './json-edit.ts';
export { exclusively } from './lock.ts';
export { Overlay } from './overlay.ts';
export {
  type Action,
  actionOf,
  type Change,
  type FileState,
  type Note,
  type Plan,
  sameBytes,
} from './plan.ts';
export { applyUndo, type EditedSince, planUndo, type UndoPlan } from './undo.ts';
