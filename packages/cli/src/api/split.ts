export { type MergeBack, planMergeBack } from '@memfleet/history';
export {
  type Forgotten,
  type MemoryOutcome,
  type PlanFile,
  parsePlanFile,
  planFileText,
  planSplit,
  type SplitOptions,
  type SplitPlan,
} from '@memfleet/split';
