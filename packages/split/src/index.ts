export { awaitsSplit, decomposedStoreOf } from './agent-stores.ts';
export { compact } from './compact.ts';
export type { Forgotten } from './forgotten.ts';
export { type FormerStore, findFormerStores } from './former-stores.ts';
export { hasLostItsHook, MAIN_ONLY_GROUP } from './main-only.ts';
export { StoreFolders } from './new-stores.ts';
export type { PlanFile, SplitOptions } from './options.ts';
export type { MemoryOutcome } from './outcome.ts';
export { globTest, matcherFor } from './owners/assignments.ts';
export { PLAN_FILE_VERSION, parsePlanFile, planFileText } from './plan-file.ts';
export { createPrivateStore, createStore } from './private-store.ts';
export { isOfOtherPath, recordOwner as recordNewcomer, recordUse } from './record-owners.ts';
export { archivesOf } from './retired.ts';
export { asSettingValue, memorySettingsFile, nameStoreLocally } from './settings.ts';
export {
  agentsWithout,
  connectShared,
  runsHooks,
  type SharedStore,
  sharedStoreOf,
  sharedStoresIn,
} from './shared-store.ts';
export { planSplit, type SplitPlan } from './split.ts';
export { findLeftBehind, findUnusedStores } from './stranded.ts';
export { findSubagentStores, mergeStores } from './subagent-stores.ts';
export { suggestOwners } from './suggest/index.ts';
export { unsharedStoresOf } from './unshared.ts';
export { copyUnsorted, linkUnsorted, ownUnsorted } from './unsorted.ts';
