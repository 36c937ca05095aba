import { basename, join, relative, resolve, sep } from 'node:path';
import { assertWithin, expandHome, groupBy, isDir, isInside, MemfleetError, unique } from '@memfleet/files';
import { rolesStartedIn } from '@memfleet/transcripts';
import { definitionsOf } from '../context/definitions.ts';
import { settingsOf } from '../context/settings.ts';
import { findCandidates } from './candidates.ts';
import type { AgentConfig } from './config-types.ts';
import type { Agent, Fleet, Place } from './types.ts';

export function findAgents(place: Place): Pick<Fleet, 'agents' | 'passedOver'> {
  const { configDir } = place.environment;
  const root: Agent = {
    name: basename(place.root) || 'root',
    dir: place.root,
    configDir,
    isRoot: true,
    reason: 'it is the root',
  };
  if (place.config.agents) {
    assertWithin('agents', place.config.agents.length, place.root);
    const listed = place.config.agents.map((entry) => configured(place, entry));
    const agents = [listed.find(({ isRoot }) => isRoot) ?? root, ...listed.filter(({ isRoot }) => !isRoot)];
    assertDistinct(place, agents);
    return { agents, passedOver: [] };
  }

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
  const agents = [root, ...inDirs].flatMap((agent) => [agent, ...rolesOf(place, agent)]);
  const passedOver = candidates.filter(({ isAgent }) => !isAgent).map(({ dir, reason }) => ({ dir, reason }));
  return { agents: withDistinctNames(place, agents), passedOver };
}

const roleSettingsFile = (dir: string, name: string) => join(dir, '.claude', `settings.${name}.json`);

/** The agents that start in the same directory with `--agent`. A definition alone is only a subagent. */
function rolesOf(place: Place, host: Agent): Agent[] {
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

function configured(place: Place, entry: AgentConfig): Agent {
  const { files, root, environment } = place;
  const locate = (path: string) => resolve(root, expandHome(path, environment.home));
  const dir = files.realPath(locate(entry.dir ?? '.'));
  if (!isDir(files, dir) || !isInside(root, dir)) {
    throw new MemfleetError(`the agent dir "${entry.dir}" is not a directory in this repo`, {
      code: 'invalid-config',
      file: place.configFile,
      nextStep: 'Correct it, or take the agent off the list.',
    });
  }
  const name = entry.name ?? entry.agent ?? basename(entry.configDir ? locate(entry.configDir) : dir);
  return {
    name,
    dir,
    configDir: entry.configDir ? locate(entry.configDir) : environment.configDir,
    role: entry.agent,
    settingsFile: entry.settings ? locate(entry.settings) : entry.agent && roleSettingsFile(dir, entry.agent),
    bare: entry.bare,
    isRoot: dir === root && !entry.configDir && !entry.agent && !entry.settings,
    reason: 'the config lists it',
    listedAs: entry,
  };
}

function assertDistinct(place: Place, agents: Agent[]): void {
  const twinsBy = (keyOf: (agent: Agent) => string) =>
    [...groupBy(agents, keyOf).values()].find((group) => group.length > 1);
  const [first, second] =
    twinsBy(({ name }) => name.toLowerCase()) ??
    twinsBy((agent) => [agent.dir, agent.configDir, agent.settingsFile].join('\0')) ??
    [];
  if (!first || !second) return;
  throw new MemfleetError(
    `the agents "${first.name}" and "${second.name}" have the same name, or start the same way`,
    {
      code: 'invalid-config',
      file: place.configFile,
      nextStep: 'Give each its own "name", and its own "dir", "configDir", "agent" or "settings".',
    },
  );
}

/** A name becomes a store's directory, so two may not differ by case alone. Twins are named after their paths. */
function withDistinctNames({ root }: Place, agents: Agent[]): Agent[] {
  const sharing = groupBy(agents, ({ name }) => name.toLowerCase());
  const taken = new Set(sharing.keys());
  return agents.map((agent) => {
    if (agent.isRoot || sharing.get(agent.name.toLowerCase())?.length === 1) return agent;
    const segments = [...relative(root, agent.dir).split(sep), agent.role].filter(Boolean);
    const base = (segments.length > 2 && segments[0] === 'agents' ? segments.slice(1) : segments).join('-');
    let name = base;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${base}-${number}`;
    taken.add(name.toLowerCase());
    return { ...agent, name };
  });
}
