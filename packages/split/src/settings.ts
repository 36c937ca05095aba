import { join } from 'node:path';
import {
  abbreviateHome,
  isSameDir,
  listOf,
  MemfleetError,
  portablePath,
  truePath,
} from '@memfleet/base/files';
import { type Draft, editJsonFile } from '@memfleet/history/plan';
import {
  type Agent,
  blocksOutsideReads,
  contextOf,
  type Fleet,
  ownSettingsFile,
  showPath,
  storeOf,
  withFiles,
} from '@memfleet/model';
import { STORE_GIVEN } from '@memfleet/model/store';
import { quote } from 'shell-quote';
import type { AgentStore as FullAgentStore } from './agent-stores.ts';

type AgentStore = Pick<FullAgentStore, 'agent' | 'dir' | 'isNew'>;

const KEY = 'autoMemoryDirectory';

/** The file in which a memory setting takes effect for this agent. */
export function memorySettingsFile(fleet: Fleet, agent: Agent, local: boolean): string {
  const own = ownSettingsFile(fleet, agent);
  const { settings } = contextOf(fleet, agent);
  const isSetLocally = settings.files.some(({ scope, data }) => scope === 'local' && data[KEY] !== undefined);
  const reachesOthers = agent.isRoot && fleet.agents.length > 1 && fleet.client.rootLocalSettings;
  const useLocal =
    own.scope === 'project' &&
    !reachesOthers &&
    (local ||
      isSetLocally ||
      blocksOutsideReads(fleet, settings) ||
      !fleet.client.memoryDirInProjectSettings);
  return useLocal ? join(agent.dir, '.claude', 'settings.local.json') : own.path;
}

/** With `~/` where it can be, so that the setting holds on every machine and in every worktree. */
export function asSettingValue({ files, environment }: Fleet, dir: string): string {
  return abbreviateHome(dir, truePath(files, environment.home));
}

/** Points the settings of each agent that leaves a store at its new store. */
export function pointAtNewStores(
  draft: Draft,
  fleet: Fleet,
  agentStores: AgentStore[],
  local: boolean,
): void {
  const leaving = agentStores.filter(({ isNew }) => isNew);
  for (const { agent, isNew } of agentStores) {
    const isBlocked =
      !isNew && fleet.selected.includes(agent) && contextOf(fleet, agent).memory.blockedBecause;
    const file = isBlocked && nameStoreLocally(draft, fleet, agent);
    if (file) draft.say(`Name ${agent.name}'s store in ${showPath(fleet, file)} too, so that it loads.`);
  }
  if (leaving.length === 0) return;
  releaseRootOverride(draft, fleet, leaving, local);
  for (const { agent, dir } of leaving) {
    const file = memorySettingsFile(fleet, agent, local);
    const value = asSettingValue(fleet, dir);
    editJsonFile(draft, file, [KEY], value);
    draft.record({ kind: STORE_GIVEN, path: file, details: { store: dir } });
    if (!local && file.endsWith('.local.json') && blocksOutsideReads(fleet, contextOf(fleet, agent).settings))
      draft.warn(
        'With permissions.blockReadsOutsideWorkingDirectories, no memory loads from a store that committed settings name. The stores are named in settings.local.json, so keep those files out of git, and split again in each clone and worktree.',
      );
    if (!value.startsWith('~/') && !file.endsWith('.local.json')) {
      draft.warn(
        'The new stores are outside your home, so their paths hold only on this machine. With --local they stay out of the committed settings.',
      );
    }
    if (agent.settingsFile)
      draft.warn(
        `From now on, start ${agent.name} with${agent.launch ? ' its other options and' : ''}: ${startCommand(fleet, agent)}`,
      );
  }
  assertTakesEffect(withFiles(fleet, draft.files), agentStores);
}

/** Repeats an agent's committed store in its local settings. Returns that file, or undefined if that would not help. */
export function nameStoreLocally(draft: Draft, fleet: Fleet, agent: Agent): string | undefined {
  const { setting } = contextOf(fleet, agent).memory;
  const file = memorySettingsFile(fleet, agent, true);
  if (!setting || file === setting.file.path) return undefined;
  editJsonFile(draft, file, [KEY], setting.value);
  return file;
}

function startCommand(fleet: Fleet, { dir, role, settingsFile }: Agent): string {
  const settings = settingsFile ? ['--settings', portablePath(dir, settingsFile)] : [];
  const start = quote(['claude', ...(role ? ['--agent', role] : []), ...settings]);
  return dir === fleet.root ? start : `${quote(['cd', showPath(fleet, dir)])} && ${start}`;
}

/** The root's local settings beat every agent's own. Its committed settings reach only the root. */
function releaseRootOverride(draft: Draft, fleet: Fleet, leaving: AgentStore[], local: boolean): void {
  const overridden = leaving.filter(({ agent }) => !agent.settingsFile);
  const files = overridden.flatMap(({ agent }) => contextOf(fleet, agent).settings.files);
  const override = files.find(({ scope, data }) => scope === 'root-local' && data[KEY] !== undefined);
  if (!override) return;

  const { memory } = contextOf(fleet, fleet.agents[0] as Agent);
  const value = abbreviateHome(memory.dir, fleet.environment.home);
  const committed = join(fleet.root, '.claude', 'settings.json');
  const isUsable = memory.setting?.usable;
  if (isUsable && (local || !value.startsWith('~/'))) {
    throw new MemfleetError(
      `its ${KEY} overrides the settings of ${listOf(overridden.map(({ agent }) => agent.name))}`,
      {
        code: 'invalid-settings',
        file: override.path,
        line: override.lineOf([KEY]),
        nextStep: `Move that key to ${showPath(fleet, join(fleet.environment.configDir, 'settings.json'))}, where each agent's own settings beat it. Then run the command again.`,
      },
    );
  }
  editJsonFile(draft, override.path, [KEY], undefined);
  if (isUsable) editJsonFile(draft, committed, [KEY], value);
  const fate = isUsable
    ? `moves to ${showPath(fleet, committed)}, which only the root agent reads and which is usually committed`
    : 'is not a path that the client accepts, and is removed';
  draft.warn(`${KEY} in ${showPath(fleet, override.path)} would override every agent's own. It ${fate}.`);
}

function assertTakesEffect(after: Fleet, agentStores: AgentStore[]): void {
  for (const { agent, dir, isNew } of agentStores) {
    const { memory } = contextOf(after, agent);
    if (isNew && memory.blockedBecause)
      throw new MemfleetError(`${agent.name}'s memory would not load: ${memory.blockedBecause}`, {
        code: 'invalid-settings',
        file: memory.setting?.file.path,
        nextStep: 'Take that file out of git, or switch the setting off.',
      });
    if (isSameDir(after.files, storeOf(after, agent), dir)) continue;
    throw new MemfleetError(
      isNew
        ? `its ${KEY} would win over the one that ${agent.name} needs`
        : `the change would also move the memory of ${agent.name}, which reads this file`,
      {
        code: 'invalid-settings',
        file: memory.setting?.file.path ?? ownSettingsFile(after, agent).path,
        nextStep: isNew
          ? 'Remove that key, or give each agent a settings file of its own in place of a shared link.'
          : `Split ${agent.name} in the same run, or give it a settings file of its own.`,
      },
    );
  }
}
