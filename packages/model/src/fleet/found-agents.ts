import { basename, join } from 'node:path';
import { assertWithin, unique } from '@memfleet/files';
import { rolesStartedIn } from '@memfleet/transcripts';
import { definitionsOf } from '../context/definitions.ts';
import { settingsOf } from '../context/settings.ts';
import { findCandidates } from './candidates.ts';
import type { Agent, Fleet, Place } from './types.ts';

export const rootAgent = ({ root, environment }: Place): Agent => ({
  name: basename(root) || 'root',
  dir: root,
  configDir: environment.configDir,
  isRoot: true,
  reason: 'it is the root',
});

/** The agents that show in the files, whatever the config says. Two may have one name. */
export function foundAgents(place: Place): Pick<Fleet, 'agents' | 'passedOver'> {
  const { configDir } = place.environment;
  const candidates = findCandidates(place);
  assertWithin('agents', candidates.filter(({ isAgent }) => isAgent).length, place.root);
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
  const agents = [rootAgent(place), ...inDirs].flatMap((agent) => [agent, ...rolesOf(place, agent)]);
  const passedOver = candidates.filter(({ isAgent }) => !isAgent).map(({ dir, reason }) => ({ dir, reason }));
  return { agents, passedOver };
}

export const roleSettingsFile = (dir: string, name: string) => join(dir, '.claude', `settings.${name}.json`);

/** The agents that start in the same directory with `--agent`. A definition alone is only a subagent. */
export function rolesOf(place: Place, host: Agent): Agent[] {
  const defined = definitionsOf(place, host)
    .map(({ name }) => name)
    .filter((name) => /^[\w][\w.-]*$/.test(name) && name !== 'local');
  if (defined.length === 0) return [];
  const started = rolesStartedIn(place.files, host);
  const byDefault = settingsOf(place, host).value('agent')?.value;
  return unique(defined).flatMap((role) => {
    const settingsFile = roleSettingsFile(host.dir, role);
    const hasSettings = place.files.stat(settingsFile) !== undefined;
    if (!hasSettings && (role === byDefault || !started.has(role))) return [];
    const reason = hasSettings ? 'it has its own settings' : `sessions were started with --agent ${role}`;
    return [
      { name: role, dir: host.dir, configDir: host.configDir, role, settingsFile, isRoot: false, reason },
    ];
  });
}
