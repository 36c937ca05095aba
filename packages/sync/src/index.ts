export { type AutoOptions, autoSyncFilesOf, planAutoSync } from './auto.ts';
export { type LoggedChange, logMemories, type MemoryLog } from './past/log.ts';
export { planRestore, type RestoreOptions, type RestorePlan } from './past/restore.ts';
export { VANISHED_DAYS, vanishedIn } from './past/vanished.ts';
export type { SyncedMemory, SyncPlan } from './plan.ts';
export { mayHaveSynced, syncDirOf } from './state.ts';
export { readStatus } from './status.ts';
export { applySync, planSync, recordHistory, type SyncOptions } from './sync.ts';
export { syncInBackground, syncNow } from './until-done.ts';
