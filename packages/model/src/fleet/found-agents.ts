import { basename, join } from 'node:path';
import { assertWithin, unique } from '@memfleet/base/files';
import { definitionsOf } from '../context/definitions.ts';
import { settingsOf } from '../context/settings.ts';
import { rolesStartedIn } from '../transcripts/index.ts';
import { findCandidates } from './candidates.ts';
import type { Agent, Fleet, Workspace } from './types.ts';

export const rootAgent = ({ root, environment }: Workspace): Agent => ({
  name: basename(root) || 'root',
  dir: root,
  configDir: environment.configDir,
  isRoot: true,
  reason: 'it is the root',
});

/** The agents that can be discovered from the files, whatever the config says. Two may have the same name. */
export function foundAgents(workspace: Workspace): Pick<Fleet, 'agents' | 'passedOver'> {
  const { configDir } = workspace.environment;
  const candidates = findCandidates(workspace);
  assertWithin('agents', candidates.filter(({ isAgent }) => isAgent).length, workspace.root);
  const inDirs = candidates
    .filter(({ isAgent }) => isAgent)
    .map(
      ({ dir, reason, mayBeConfigDir }): Agent => ({
        name: basename(dir),
        dir,
        configDir,
        isRoot: false,
        reason,
        mayBeConfigDir,
      }),
    );
  const agents = [rootAgent(workspace), ...inDirs].flatMap((agent) => [agent, ...rolesOf(workspace, agent)]);
  const passedOver = candidates.filter(({ isAgent }) => !isAgent).map(({ dir, reason }) => ({ dir, reason }));
  return { agents, passedOver };
}

export const roleSettingsFile = (dir: string, name: string) => join(dir, '.claude', `settings.${name}.json`);

/**
 * The agents that start in the host's directory with `--agent`. A definition counts only if it has its own settings
 * file, or sessions were started with it. Otherwise it is just a subagent.
 */
export function rolesOf(workspace: Workspace, host: Agent): Agent[] {
  const defined = definitionsOf(workspace, host)
    .map(({ name }) => name)
    .filter((name) => /^[\w][\w.-]*$/.test(name) && name !== 'local');
  if (defined.length === 0) return [];
  const started = rolesStartedIn(workspace.files, host);
  const byDefault = settingsOf(workspace, host).value('agent')?.value;
  return unique(defined).flatMap((role) => {
    const settingsFile = roleSettingsFile(host.dir, role);
    const hasSettings = workspace.files.stat(settingsFile) !== undefined;
    if (!hasSettings && (role === byDefault || !started.has(role))) return [];
    const reason = hasSettings ? 'it has its own settings' : `sessions were started with --agent ${role}`;
    return [
      { name: role, dir: host.dir, configDir: host.configDir, role, settingsFile, isRoot: false, reason },
    ];
  });
}
