import { listOf, MemfleetError } from '@memfleet/base/files';
import type { Rule } from '../rule.ts';
import { agentUnlisted } from './agent-unlisted.ts';
import { briefStale } from './brief-stale.ts';
import { choiceLapsed } from './choice-lapsed.ts';
import { clientCap } from './client-cap.ts';
import { clientConfig } from './client-config.ts';
import { clientImport } from './client-import.ts';
import { clientTwice } from './client-twice.ts';
import { clientUninstructed } from './client-uninstructed.ts';
import { copyStale } from './copy-stale.ts';
import { coreStale } from './core-stale.ts';
import { duplicateContext } from './duplicate-context.ts';
import { fileUnreadable } from './file-unreadable.ts';
import { gitStatusCap } from './git-status-cap.ts';
import { hookCap } from './hook-cap.ts';
import { hookDropped } from './hook-dropped.ts';
import { hookOutdated } from './hook-outdated.ts';
import { hookStaticPerTurn } from './hook-static-per-turn.ts';
import { importCycle } from './import-cycle.ts';
import { importDead } from './import-dead.ts';
import { importDepth } from './import-depth.ts';
import { importExternal } from './import-external.ts';
import { inheritedBudget } from './inherited-budget.ts';
import { instructionsCopied } from './instructions-copied.ts';
import { instructionsHidden } from './instructions-hidden.ts';
import { launchDir } from './launch-dir.ts';
import { linkDead } from './link-dead.ts';
import { listingBudget } from './listing-budget.ts';
import { memoryAbandoned } from './memory-abandoned.ts';
import { memoryCap } from './memory-cap.ts';
import { memoryConflict } from './memory-conflict.ts';
import { memoryDeadLink } from './memory-dead-link.ts';
import { memoryDirIgnored } from './memory-dir-ignored.ts';
import { memoryDoubt } from './memory-doubt.ts';
import { memoryEmpty } from './memory-empty.ts';
import { memoryForked } from './memory-forked.ts';
import { memoryLinked } from './memory-linked.ts';
import { memoryOff } from './memory-off.ts';
import { memoryOrphan } from './memory-orphan.ts';
import { memoryRepeat } from './memory-repeat.ts';
import { memoryStranded } from './memory-stranded.ts';
import { memoryVanished } from './memory-vanished.ts';
import { nameMissing } from './name-missing.ts';
import { pathStale } from './path-stale.ts';
import { pathsUnmatched } from './paths-unmatched.ts';
import { pluginDead } from './plugin-dead.ts';
import { pluginHookCap } from './plugin-hook-cap.ts';
import { pointerDead } from './pointer-dead.ts';
import { readRuleWide } from './read-rule-wide.ts';
import { ruleUnscoped } from './rule-unscoped.ts';
import { scriptMissing } from './script-missing.ts';
import { secret } from './secret.ts';
import { settingsInvalid } from './settings-invalid.ts';
import { sharedMemory } from './shared-memory.ts';
import { skillDescription } from './skill-description.ts';
import { skillUnlisted } from './skill-unlisted.ts';
import { skillUnshared } from './skill-unshared.ts';
import { styleBlocked } from './style-blocked.ts';
import { styleImport } from './style-import.ts';
import { styleMisnamed } from './style-misnamed.ts';
import { subagentUninstructed } from './subagent-uninstructed.ts';
import { subagentUnlisted } from './subagent-unlisted.ts';
import { subagentUnused } from './subagent-unused.ts';
import { symlinkBroken } from './symlink-broken.ts';
import { syncBehind } from './sync-behind.ts';

export const RULES: Rule[] = [
  sharedMemory,
  memoryCap,
  memoryDirIgnored,
  memoryDeadLink,
  memoryOrphan,
  memoryRepeat,
  memoryDoubt,
  memoryConflict,
  memoryStranded,
  memoryOff,
  memoryAbandoned,
  memoryEmpty,
  memoryVanished,
  syncBehind,
  memoryForked,
  memoryLinked,
  hookCap,
  hookDropped,
  hookOutdated,
  hookStaticPerTurn,
  pluginHookCap,
  pluginDead,
  inheritedBudget,
  briefStale,
  choiceLapsed,
  listingBudget,
  subagentUnused,
  skillDescription,
  skillUnlisted,
  subagentUnlisted,
  subagentUninstructed,
  importDead,
  importDepth,
  importCycle,
  importExternal,
  ruleUnscoped,
  symlinkBroken,
  linkDead,
  pathStale,
  pathsUnmatched,
  scriptMissing,
  nameMissing,
  pointerDead,
  readRuleWide,
  coreStale,
  copyStale,
  styleBlocked,
  styleMisnamed,
  styleImport,
  duplicateContext,
  instructionsHidden,
  instructionsCopied,
  clientUninstructed,
  clientCap,
  clientTwice,
  clientImport,
  clientConfig,
  skillUnshared,
  agentUnlisted,
  launchDir,
  settingsInvalid,
  fileUnreadable,
  secret,
  gitStatusCap,
];

/** `file` is where the name was written. */
export function ruleNamed(id: string, file?: string): Rule {
  const rule = RULES.find((candidate) => candidate.id === id);
  if (rule) return rule;
  throw new MemfleetError(`no rule is named "${id}"`, {
    code: 'unknown-name',
    file,
    nextStep: `Choose from ${listOf(
      RULES.map((known) => known.id),
      RULES.length,
    )}.`,
  });
}
