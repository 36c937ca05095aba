import {
  type FileView,
  isRecord,
  pathIn,
  readJsonObject,
  recordOf,
  selfAndAncestors,
  textsOf,
  uniqueBy,
} from '@memfleet/base/files';
import { readsSource } from '../fleet/launch.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import { type Plugin, pathsAt } from '../plugins/plugin.ts';
import { clientStateFile, clientStateOf, projectStateOf } from './client-state.ts';
import type { Fields } from './fields.ts';
import type { Settings } from './settings.ts';

export interface McpServer {
  name: string;
  /** The file that declares it. */
  path: string;
  /** How it is started, or where it is. */
  config: Fields;
  plugin?: Plugin;
  isOff: boolean;
}

/** The servers that files declare for an agent. Of two with one name, the narrower scope wins. */
export function mcpServersOf(
  workspace: Workspace,
  agent: Agent,
  settings: Settings,
  plugins: Plugin[],
): McpServer[] {
  if (agent.bare) return [];
  const { files } = workspace;
  const project = projectStateOf(workspace, agent);
  const off = textsOf(project.disabledMcpServers);
  const offInProject = [project, ...settings.files.map(({ data }) => data)].flatMap((data) =>
    textsOf(data.disabledMcpjsonServers),
  );
  const declared = (path: string, table: unknown, alsoOff: string[] = [], plugin?: Plugin): McpServer[] =>
    Object.entries(recordOf(table)).flatMap(([own, config]) => {
      const name = plugin ? `plugin:${plugin.name}:${own}` : own;
      return isRecord(config)
        ? { name, path, config, plugin, isOff: [...off, ...alsoOff].includes(name) }
        : [];
    });
  const stateFile = clientStateFile(workspace, agent);
  const projectFiles = readsSource(agent, 'project')
    ? selfAndAncestors(agent.dir).map((dir) => pathIn(dir, '.mcp.json'))
    : [];
  return uniqueBy(
    [
      ...(readsSource(agent, 'local') ? declared(stateFile, project.mcpServers) : []),
      ...projectFiles.flatMap((path) => declared(path, readJsonObject(files, path).mcpServers, offInProject)),
      ...(readsSource(agent, 'user') ? declared(stateFile, clientStateOf(workspace, agent).mcpServers) : []),
      ...plugins.flatMap((plugin) =>
        tablesOf(files, plugin).flatMap(([path, table]) => declared(path, table, [], plugin)),
      ),
    ],
    ({ name }) => name,
  );
}

/** A plugin's file may leave out the `mcpServers` around its servers. */
const tablesOf = (files: FileView, plugin: Plugin): [string, unknown][] => [
  [plugin.manifestFile, plugin.manifest.mcpServers],
  ...[pathIn(plugin.dir, '.mcp.json'), ...pathsAt(plugin, 'mcpServers')].map((path): [string, unknown] => {
    const data = readJsonObject(files, path);
    return [path, data.mcpServers ?? data];
  }),
];
