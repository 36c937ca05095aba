export {
  type ApplyOptions,
  applyPlan,
  applyUndo,
  type Change,
  diffLines,
  type HistoryEntry,
  type Note,
  Overlay,
  type Plan,
  planUndo,
  readHistory,
  type UndoPlan,
} from '@memfleet/plan';
