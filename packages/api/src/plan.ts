export {
  type ApplyOptions,
  applyPlan,
  applyUndo,
  type Change,
  diffLines,
  type Note,
  Overlay,
  type Plan,
  planUndo,
  type UndoPlan,
} from '@memfleet/plan';
