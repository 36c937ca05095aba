export { promptHistory, Sessions } from './attribution.ts';
export { type CostState, eventsIn, type Request } from './events.ts';
export { firstRequestIn } from './first-request.ts';
export { formerRootOf } from './former-root.ts';
export {
  lastClientVersionOf,
  lastMcpText,
  lastRunOf,
  newestThreadsOf,
  spawnHistoryOf,
  spawnsOf,
  startTimeOf,
  subagentTypeOf,
} from './history.ts';
export { hookRunsIn, isRunOf, type RecordedRun, subagentTranscripts } from './hook-runs.ts';
export { lastUseBelow, lastUseOf, launchDirsBelow } from './launch-dirs.ts';
export { asTranscript, type McpText, mcpKey, mcpTextIn, serverOfTool } from './mcp.ts';
export { openingOf, sessionsByAge, transcriptsByAge } from './opening.ts';
export { lastReads } from './reads.ts';
export type { ScanOptions } from './records.ts';
export { namedFolderOf } from './roster.ts';
export { hasSessions, launchOf, rolesStartedIn, transcriptsIn } from './sessions.ts';
export { sessionsOfLostDirs, sessionsStartedIn } from './started-in.ts';
export { newestStubOf } from './stubs.ts';
export { textsSeenIn } from './texts.ts';
export {
  addTokens,
  type Billed,
  noTokens,
  nthPartOf,
  promptTokensOf,
  type Tokens,
  tokensBeyond,
} from './tokens.ts';
export { type ToolUse, toolUseIn } from './tool-use.ts';
export { type FileWrite, scanWrites, type WriteScan, writesBy } from './writes.ts';
