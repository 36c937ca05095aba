export {
  type MemoryOutcome,
  type MergeBack,
  type PlanFile,
  parsePlanFile,
  planFileText,
  planMergeBack,
  planSplit,
  type SplitOptions,
  type SplitPlan,
} from '@memfleet/split';
