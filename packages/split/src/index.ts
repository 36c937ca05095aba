export { type FormerStore, findFormerStores } from './former-stores.ts';
export type { SplitOptions } from './options.ts';
export type { MemoryOutcome } from './outcome.ts';
export { PLAN_FILE_VERSION, type PlanFile, parsePlanFile, planFileText } from './plan-file.ts';
export { createPrivateStore } from './private-store.ts';
export { planSplit, type SplitPlan } from './split.ts';
export { type Memory, readStore, type Store } from './store.ts';
export { findLeftBehind } from './stranded.ts';
export { suggestOwners } from './suggest/index.ts';
