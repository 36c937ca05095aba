import { listOf, plural } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import {
  type Agent,
  contextOf,
  deniedRules,
  type Fleet,
  hooksLacking,
  ownSettingsFile,
  showPath,
  unreadSettingsOf,
} from '@memfleet/model';

/** They are not copied, since their relative paths would mean other files in the new launch dir. */
export function warnOfMissingGuards(draft: Draft, fleet: Fleet, agent: Agent): void {
  const context = contextOf(fleet, agent);
  const denied = new Set(deniedRules(context.settings));
  for (const file of unreadSettingsOf(context)) {
    const guards = hooksLacking(context.settings, file).filter(({ event }) => event === 'PreToolUse').length;
    const rules = deniedRules({ files: [file] }).filter((rule) => !denied.has(rule)).length;
    const missing = [guards && plural(guards, 'PreToolUse hook'), rules && plural(rules, 'deny rule')];
    if (guards + rules > 0)
      draft.warn(
        `${agent.name} will go without ${listOf(missing.filter((one) => one !== 0))} in ${showPath(fleet, file.path)}: the client reads only the launch dir's settings. Copy what it needs to ${showPath(fleet, ownSettingsFile(fleet, agent).path)}.`,
      );
  }
}
