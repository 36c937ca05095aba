import { isFile, MemfleetError, readText } from '@memfleet/base/files';
import type { AgentConfig, LaunchConfig, SettingSource } from './config-types.ts';
import type { Agent, Workspace } from './types.ts';

/** The launch options in a config entry, or undefined if it has none. `locate` makes a path from the config absolute. */
export function launchOf(
  { files, configFile }: Workspace,
  entry: AgentConfig,
  locate: (path: string) => string,
): LaunchConfig | undefined {
  const { name, dir, configDir, agent, settings, bare, ...given } = entry;
  if (Object.keys(given).length === 0) return undefined;
  const promptFile = (key: 'systemPrompt' | 'appendSystemPrompt') => {
    const path = given[`${key}File`];
    const refuse = (cause: string, nextStep: string) =>
      new MemfleetError(cause, { code: 'invalid-config', file: configFile, nextStep });
    if (path && given[key] !== undefined)
      throw refuse(
        `an agent has both "${key}" and "${key}File"`,
        'The client takes only one. Remove the other.',
      );
    if (path && !isFile(files, locate(path)))
      throw refuse(`the ${key}File "${path}" is not a file`, 'Give its path from the root of the repo.');
    return path && locate(path);
  };
  return {
    ...given,
    systemPromptFile: promptFile('systemPrompt'),
    appendSystemPromptFile: promptFile('appendSystemPrompt'),
    addDirs: given.addDirs?.map(locate),
    pluginDirs: given.pluginDirs?.map(locate),
  };
}

/** Whether `--setting-sources` includes this source. That also governs its instructions, skills, subagents and styles. */
export const readsSource = ({ launch }: Agent, source: SettingSource): boolean =>
  launch?.settingSources?.includes(source) ?? true;

/** The arguments that start the client as this agent, without `--settings`. */
export function launchArguments({ role, bare, launch = {} }: Agent): string[] {
  const options: [string, string | string[] | undefined][] = [
    ['--agent', role],
    ['--model', launch.model],
    ['--system-prompt', launch.systemPrompt],
    ['--system-prompt-file', launch.systemPromptFile],
    ['--append-system-prompt', launch.appendSystemPrompt],
    ['--append-system-prompt-file', launch.appendSystemPromptFile],
    ['--setting-sources', launch.settingSources?.join(',')],
    ['--add-dir', launch.addDirs],
    ['--plugin-dir', launch.pluginDirs],
  ];
  return [
    ...options.flatMap(([flag, values = []]) => [values].flat().flatMap((value) => [flag, value])),
    ...(bare ? ['--bare'] : []),
  ];
}

/** What replaces the system prompt, then what is added to it. */
export const scriptPromptsOf = (
  { files, configFile, root }: Workspace,
  launch: LaunchConfig,
): { path: string; text: string }[] =>
  (['systemPrompt', 'appendSystemPrompt'] as const).flatMap((key) => {
    const path = launch[`${key}File`];
    const text = (path ? readText(files, path) : launch[key])?.trim();
    return text ? { path: path ?? configFile ?? root, text } : [];
  });
