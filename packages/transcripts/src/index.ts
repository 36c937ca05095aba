export { Sessions } from './attribution.ts';
export { rootBehind } from './former-root.ts';
export { lastRunOf, spawnHistoryOf, startTimeOf } from './history.ts';
export { hookRunsIn, isRunOf, type RecordedRun } from './hook-runs.ts';
export { lastUseBelow, lastUseOf, launchDirsBelow } from './launch-dirs.ts';
export { hasSessions, rolesStartedIn } from './sessions.ts';
export { sessionsStartedIn } from './started-in.ts';
export { newestStubOf } from './stubs.ts';
export { type FileWrite, scanWrites, type WriteScan } from './writes.ts';
