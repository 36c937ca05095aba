import { isInside, portablePath, truePath } from '@memfleet/base/files';
import { projectDirOf } from '@memfleet/base/git';
import { contextOf } from '../context/context.ts';
import { showPath } from '../fleet/load.ts';
import type { Agent, Fleet } from '../fleet/types.ts';

export const ROOT_PLACE = '.';

/**
 * The store that an agent uses, in the one spelling by which stores are compared. A store that its settings name is the
 * agent's identity: it goes along with a rename, a pull and a clone.
 */
export const storeOf = (fleet: Fleet, agent: Agent): string =>
  truePath(fleet.files, contextOf(fleet, agent).memory.dir);

/** The fleet's root in the main checkout, which all its worktrees share. */
export const mainRootOf = ({ files, root }: Pick<Fleet, 'files' | 'root'>): string =>
  truePath(files, projectDirOf(files, root));

/** Whether the project is the home directory or lies above it. The user's private stores are then inside it too. */
export const holdsHome = ({
  files,
  root,
  environment,
}: Pick<Fleet, 'files' | 'root' | 'environment'>): boolean =>
  isInside(root, files.realPath(environment.home));

/**
 * An agent's place: a text that says how it is started, such as `agents/a` or `. with .claude/settings.a.json`. It is
 * the same in every checkout, and does not depend on the agent's name.
 */
export function placeOf(fleet: Fleet, agent: Agent): string {
  const { dir, configDir, settingsFile } = agent;
  return [
    portablePath(fleet.root, dir) || ROOT_PLACE,
    ...(configDir === fleet.environment.configDir ? [] : ['in', showPath(fleet, configDir)]),
    ...(settingsFile ? ['with', showPath(fleet, settingsFile)] : []),
  ].join(' ');
}

/** The agent's config dir if it has its own, and otherwise its launch dir. */
export const ownDirOf = ({ environment }: Fleet, { dir, configDir }: Agent): string =>
  configDir === environment.configDir ? dir : configDir;
