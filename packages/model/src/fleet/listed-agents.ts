import { basename, resolve } from 'node:path';
import {
  assertWithin,
  expandHome,
  groupBy,
  isDir,
  isInside,
  listOf,
  MemfleetError,
} from '@memfleet/base/files';
import type { AgentConfig } from './config-types.ts';
import { roleSettingsFile } from './found-agents.ts';
import { launchOf, scriptPromptsOf } from './launch.ts';
import type { Agent, Workspace } from './types.ts';

const PROMPT_START_CHARS = 300;

/** The agents that the config lists. */
export function listedAgents(workspace: Workspace): Agent[] {
  const { agents = [] } = workspace.config;
  assertWithin('agents', agents.length, workspace.root);
  return agents.map((entry) => configured(workspace, entry));
}

function configured(workspace: Workspace, entry: AgentConfig): Agent {
  const { files, root, environment } = workspace;
  const locate = (path: string) => resolve(root, expandHome(path, environment.home));
  const dir = files.realPath(locate(entry.dir ?? '.'));
  if (!isDir(files, dir) || !isInside(root, dir)) {
    throw new MemfleetError(`the agent dir "${entry.dir}" is not a directory in this repo`, {
      code: 'invalid-config',
      file: workspace.configFile,
      nextStep: 'Correct it, or take the agent off the list.',
    });
  }
  const name = entry.name ?? entry.agent ?? basename(entry.configDir ? locate(entry.configDir) : dir);
  const launch = launchOf(workspace, entry, locate);
  // Agents that differ only in what their script passes need a settings file each, as those of --agent do.
  const hasSameLaunchDirAsAnother = () =>
    dir === root ||
    workspace.config.agents?.some(
      (other) => other !== entry && locate(other.dir ?? '.') === locate(entry.dir ?? '.'),
    );
  const variant =
    entry.agent ?? (launch && !entry.configDir && hasSameLaunchDirAsAnother() ? entry.name : undefined);
  return {
    name,
    dir,
    configDir: entry.configDir ? locate(entry.configDir) : environment.configDir,
    role: entry.agent,
    settingsFile: entry.settings ? locate(entry.settings) : variant && roleSettingsFile(dir, variant),
    launch,
    promptStart: launch && scriptPromptsOf(workspace, launch).at(-1)?.text.slice(0, PROMPT_START_CHARS),
    bare: entry.bare,
    isRoot: dir === root && !entry.configDir && !variant && !entry.settings,
    reason: 'the config lists it',
    listedAs: entry,
  };
}

export function assertDistinct({ configFile }: Workspace, agents: Agent[]): void {
  const twinsBy = (keyOf: (agent: Agent) => string) =>
    [...groupBy(agents, keyOf).values()].find((group) => group.length > 1)?.map(({ name }) => `"${name}"`);
  const refuse = (cause: string, nextStep: string) =>
    new MemfleetError(cause, { code: 'invalid-config', file: configFile, nextStep });

  const alike = twinsBy(({ dir, configDir, settingsFile }) => [dir, configDir, settingsFile].join('\0'));
  if (alike)
    throw refuse(
      `the agents ${listOf(alike)} start the same way, so Claude Code cannot tell them apart`,
      'A name is only a label. Give each its own "dir" (where claude starts), "configDir" (CLAUDE_CONFIG_DIR), "agent" (--agent) or "settings" (--settings).',
    );
  const namesakes = twinsBy(({ name }) => name.toLowerCase());
  if (namesakes)
    throw refuse(`the agents ${listOf(namesakes)} have the same name`, 'Give each its own "name".');
}
