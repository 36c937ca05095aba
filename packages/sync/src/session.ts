import { gitRootOf } from '@memfleet/base/git';
import {
  type Agent,
  contextOf,
  type Environment,
  type Fleet,
  hasAgentMemory,
  loadFleet,
  projectAround,
  type SettingsFile,
} from '@memfleet/model';
import { fixedVariables, hasSyncHooks, userSettingsOf } from './auto.ts';
import { readState, syncDirOf } from './state.ts';
import { syncInBackground } from './until-done.ts';

const SYSTEM_PATH = '/usr/local/bin:/usr/bin:/bin';

/** The settings files, other than the user's and an administrator's, that a session in `dir` reads. */
const projectSettingsOf = (fleet: Fleet, dir: string): SettingsFile[] =>
  contextOf(fleet, { ...(fleet.agents[0] as Agent), dir }).settings.files.filter(
    ({ path, scope, problem }) =>
      !problem && scope !== 'managed' && path !== userSettingsOf(fleet.environment),
  );

/** Why a sync of all projects skips this project, or undefined if it does not. */
export function whyNotSynced(fleet: Fleet): string | undefined {
  if (projectSettingsOf(fleet, fleet.root).some(({ data }) => data.env?.MEMFLEET_NO_SYNC))
    return 'its settings have MEMFLEET_NO_SYNC';
  // Outside git the user would have to name the fleet. A stray session in a downloads folder is not worth that
  // question.
  const isWorthIt =
    gitRootOf(fleet.files, fleet.root) || readState(syncDirOf(fleet)).count > 0 || hasAgentMemory(fleet);
  return isWorthIt ? undefined : 'it has no git and no memory';
}

/** For the machine's hooks: syncs the project of a session that was started in `dir`. */
export async function syncSession(environment: Environment, dir: string): Promise<void> {
  const fleet = loadFleet({ dir: projectAround(environment, dir), environment });
  const settings = projectSettingsOf(fleet, dir);
  if (whyNotSynced(fleet) || settings.some(({ path }) => hasSyncHooks(fleet, path))) return;
  // Many variables can send git elsewhere, so none that the project sets reaches it.
  const ofProject = settings
    .flatMap(({ data }) => Object.keys(data.env ?? {}))
    .map((name) => name.toUpperCase());
  const kept = Object.entries(environment.variables).filter(
    ([name]) => !ofProject.includes(name.toUpperCase()),
  );
  const variables = {
    ...(ofProject.includes('PATH') && { PATH: SYSTEM_PATH }),
    ...Object.fromEntries(kept),
    ...fixedVariables(environment, { withHome: true }),
  };
  await syncInBackground({ root: fleet.root, environment: { ...environment, variables } });
}
