export { hookScript } from './assemble.ts';
export {
  BRIEF_LIST,
  BRIEF_SCRIPT,
  type BriefCommand,
  formatBriefCommand,
  parseBriefCommand,
} from './brief-hook.ts';
export { briefScript, briefScriptState } from './brief-script.ts';
export { BRIEF_END, BRIEF_TITLE, findBrief, withBrief, withoutBrief } from './brief-span.ts';
export {
  ALLOW_READ,
  ALLOW_SHARED,
  formatCommand,
  type GeneratedCommand,
  isGeneratedCommand,
  parseCommand,
} from './command.ts';
export { type Job, jobsOf, jobsOfFleetScriptUsers } from './jobs.ts';
export {
  additionsFor,
  answerWith,
  changedSources,
  excerptId,
  extractCore,
  hashOfOwn,
  isRuleHeading,
  keysIn,
  parseCore,
  partsFor,
  piecesOf,
  shortHash,
  soundsLikeRule,
  stdoutFor,
  withHeadings,
} from './lazy-runtime.ts';
export {
  type DistillChoices,
  type Group,
  MANIFEST_NAME,
  type Manifest,
  manifestVersionFor,
  type PrintedFile,
  readManifest,
  resolvePrinted,
} from './manifest.ts';
export { PLUGIN_ID, PLUGIN_VERSION } from './plugin.ts';
export { outputOf } from './predict.ts';
export { isRecallHook, RECALL_CAP, recallHook } from './recall-hook.ts';
export type { Session } from './runtime/briefs/files.mjs';
export { copiesIn, rowsIn } from './runtime/briefs/stored.mjs';
export type { CoreRecipe } from './runtime/core/current.mjs';
export type { Excerpt } from './runtime/core/excerpts.mjs';
export type { Core, CoreSource } from './runtime/core/extract.mjs';
export type { Pins, Role } from './runtime/core/roles.mjs';
export type { StoredCore } from './runtime/core/stored.mjs';
export { visibleLines } from './runtime/lines.mjs';
export { HOOK_CAP } from './runtime/pack.mjs';
export { sectionsIn, type TextSection } from './runtime/sections.mjs';
export {
  FLEET_SCRIPT,
  FLEET_SCRIPT_NAME,
  OLD_SCRIPT_NAME,
  readScript,
  SCRIPT_NAME,
  type Script,
  type ScriptName,
  scriptFile,
  scriptState,
} from './script.ts';
export type { HookSite } from './site.ts';
export { hooksWithRoomToGrow, partsOf } from './sizing.ts';
export { ANY_PROJECT, isSyncHook, syncHookArguments } from './sync-hook.ts';
