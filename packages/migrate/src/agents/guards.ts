import { listOf, plural, textsOf } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import {
  type Agent,
  contextOf,
  declaredHooks,
  type Fleet,
  ownSettingsFile,
  type SettingsFile,
  showPath,
  unreadSettingsOf,
} from '@memfleet/model';
import { isGeneratedCommand } from '@memfleet/model/hook-script';

const guardsIn = (file: SettingsFile) =>
  declaredHooks(file).filter(({ event, command }) => event === 'PreToolUse' && !isGeneratedCommand(command));

const deniedIn = ({ data }: SettingsFile) => textsOf(data.permissions?.deny);

/** They are not copied, since their relative paths would mean other files in the new launch dir. */
export function warnOfMissingGuards(draft: Draft, fleet: Fleet, agent: Agent): void {
  const context = contextOf(fleet, agent);
  const own = context.settings.files;
  const hasGuards = own.some((file) => guardsIn(file).length > 0);
  const denied = new Set(own.flatMap(deniedIn));
  for (const file of unreadSettingsOf(context)) {
    const guards = hasGuards ? 0 : guardsIn(file).length;
    const rules = deniedIn(file).filter((rule) => !denied.has(rule)).length;
    const missing = [guards && plural(guards, 'PreToolUse hook'), rules && plural(rules, 'deny rule')];
    if (guards + rules > 0)
      draft.warn(
        `${agent.name} will go without ${listOf(missing.filter((one) => one !== 0))} in ${showPath(fleet, file.path)}: the client reads only the launch dir's settings. Copy what it needs to ${showPath(fleet, ownSettingsFile(fleet, agent).path)}.`,
      );
  }
}
