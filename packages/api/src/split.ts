export {
  type MemoryOutcome,
  type PlanFile,
  parsePlanFile,
  planFileText,
  planSplit,
  type SplitOptions,
  type SplitPlan,
} from '@memfleet/split';
