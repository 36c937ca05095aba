import { join } from 'node:path';
import { listOf, MemfleetError, readJsonObject, recordOf, unique } from '@memfleet/base/files';
import { Draft, type Plan } from '@memfleet/history/plan';
import { localSettingsOf, replaceHooks, warnUnlessIgnored } from '@memfleet/instructions';
import {
  assertChangeable,
  assertSettingsValid,
  type Environment,
  type Fleet,
  hasFleet,
  mainRootOf,
  showPath,
} from '@memfleet/model';
import { ANY_PROJECT, isSyncHook, syncHookArguments } from '@memfleet/model/hook-script';

interface AutoOptions {
  /** The script that runs memfleet. If it is undefined, the hooks are removed. */
  bin?: string;
  /** The hooks go in the user's settings, and sync any session's project. The fleet is then the home directory's. */
  allProjects?: boolean;
}

const EVENTS = ['SessionStart', 'SessionEnd'] as const;

const settingsFilesOf = ({ agents }: Fleet) => unique(agents.map(({ dir }) => localSettingsOf(dir)));

export const userSettingsOf = ({ configDir }: Environment): string => join(configDir, 'settings.json');

export const hasSyncHooks = ({ files }: Fleet, file: string): boolean =>
  [recordOf(readJsonObject(files, file).hooks).SessionStart]
    .flat()
    .flatMap((entry) => recordOf(entry).hooks)
    .map(recordOf)
    .some(isSyncHook);

/** The project's own settings files that have the hooks. */
export const autoSyncFilesOf = (fleet: Fleet): string[] =>
  settingsFilesOf(fleet).filter((file) => hasSyncHooks(fleet, file));

/**
 * The variables that say where the memories and the remembered remote are. Their values are written into the hook, so
 * that a session cannot change them.
 */
export const fixedVariables = ({ variables, configDir, home }: Environment, { withHome = false }) => ({
  CLAUDE_CONFIG_DIR: variables.CLAUDE_CONFIG_DIR && configDir,
  XDG_STATE_HOME: variables.XDG_STATE_HOME,
  ...(withHome && { [process.platform === 'win32' ? 'USERPROFILE' : 'HOME']: home }),
});

/** Installs or removes the private hooks that sync when a session starts and ends. */
export function planAutoSync(fleet: Fleet, { bin, allProjects }: AutoOptions): Plan {
  const { environment } = fleet;
  if (allProjects) assertSettingsValid(fleet);
  else if (hasFleet(fleet)) assertChangeable(fleet);
  if (bin && !fleet.client.hookArgs)
    throw new MemfleetError(`Claude Code ${fleet.client.version} cannot run these hooks`, {
      code: 'usage',
      nextStep: 'Upgrade it, and clientVersion in the config.',
    });
  const draft = new Draft(fleet.files, fleet.root);
  if (allProjects) draft.allow(environment.configDir);
  const variables = fixedVariables(environment, { withHome: allProjects });
  const project = allProjects ? ANY_PROJECT : mainRootOf(fleet);
  const changed = (allProjects ? [userSettingsOf(environment)] : settingsFilesOf(fleet)).filter((file) => {
    const outdated = EVENTS.filter((event) => {
      const hooks = bin
        ? [
            {
              type: 'command',
              command: process.execPath,
              args: syncHookArguments(event, bin, project, variables),
            },
          ]
        : [];
      const matcher = event === 'SessionStart' ? 'startup|resume' : undefined;
      return replaceHooks(draft, file, event, isSyncHook, { matcher, hooks });
    });
    return outdated.length > 0;
  });
  const shown = listOf(changed.map((file) => (allProjects ? file : showPath(fleet, file))));
  if (changed.length > 0)
    draft.say(
      bin
        ? `Sync ${allProjects ? 'any project ' : ''}without asking when a session starts and ends, through hooks in ${shown}.`
        : `Take the hooks that sync out of ${shown}.`,
    );
  if (bin && !allProjects) warnUnlessIgnored(draft, fleet, changed);
  if (!bin && !allProjects && hasSyncHooks(fleet, userSettingsOf(environment)))
    draft.warn(
      'The hooks of --all-projects still sync this project. To leave it out, set MEMFLEET_NO_SYNC to 1 in the `env` of its settings.',
    );
  return draft.finish();
}
