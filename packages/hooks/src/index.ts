export { formatCommand, type GeneratedCommand, parseCommand } from './command.ts';
export {
  type DistillChoices,
  type Group,
  MANIFEST_NAME,
  type Manifest,
  type PrintedFile,
  readManifest,
  resolvePrinted,
} from './manifest.ts';
export { isRuleHeading, soundsLikeRule } from './runtime/hard-rules.mjs';
export { HOOK_CAP, pack } from './runtime/pack.mjs';
export { hookScript, isUneditedScript, SCRIPT_NAME } from './script.ts';
export type { HookSite } from './site.ts';
export { hooksWithRoomToGrow, partsOf } from './sizing.ts';
