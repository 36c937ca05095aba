import { basename, resolve } from 'node:path';
import {
  type FileView,
  isDir,
  isInside,
  memoize,
  memoizeWeakly,
  pathIn,
  readJsonObject,
  recordOf,
  uniqueBy,
} from '@memfleet/base/files';
import { projectDirOf } from '@memfleet/base/git';
import { isTrusted, UNTRUSTED } from '../context/client-state.ts';
import { type Fields, textOf } from '../context/fields.ts';
import { mergedTable, type Settings } from '../context/settings.ts';
import { readsSource } from '../fleet/launch.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import { manifestFileIn, type Plugin, pluginIn } from './plugin.ts';

export const KNOWN_MARKETPLACES = 'known_marketplaces.json';
export const INSTALLED_PLUGINS = 'installed_plugins.json';

const NOT_YET_KNOWN =
  'it loads from the second session in which this folder is trusted, once the client knows its marketplace';

/** The enabled plugins whose files are on this machine. */
export function pluginsOf(workspace: Workspace, agent: Agent, settings: Settings): Plugin[] {
  if (agent.bare) return [];
  const { files } = workspace;
  const switches = mergedTable(settings, (data) => data.enabledPlugins);
  const amongSkills = (dir: string) =>
    pluginsAmongSkills(files)(dir).filter(({ id = '' }) => switches.get(id) !== false);
  const plugins = [
    ...(agent.launch?.pluginDirs ?? []).map((dir) =>
      pluginIn(files, dir, undefined, { name: basename(dir) }),
    ),
    ...[...switches].flatMap(([id, isEnabled]) =>
      isEnabled === true ? fromMarketplace(workspace, agent, settings, id) : [],
    ),
    ...(readsSource(agent, 'user') ? amongSkills(agent.configDir) : []),
    ...(readsSource(agent, 'project') ? amongSkills(pathIn(agent.dir, '.claude')) : []).map((plugin) =>
      isTrusted(workspace, agent) ? plugin : { ...plugin, waitsBecause: UNTRUSTED },
    ),
  ];
  return uniqueBy(plugins, ({ dir }) => dir);
}

const pluginsAmongSkills = memoizeWeakly((files: FileView) =>
  memoize((parent: string): Plugin[] =>
    files.list(pathIn(parent, 'skills')).flatMap(({ name, kind }) => {
      const dir = pathIn(parent, 'skills', name);
      if (kind === 'file' || !files.stat(manifestFileIn(dir))) return [];
      const plugin = pluginIn(files, dir, undefined, { name });
      return { ...plugin, id: `${plugin.name}@skills-dir` };
    }),
  ),
);

/** The enabled plugins that a marketplace should have and whose files are not here. `dir` is where they were expected. */
export function missingPluginsOf(workspace: Workspace, agent: Agent, settings: Settings) {
  return [...mergedTable(settings, (data) => data.enabledPlugins)].flatMap(([id, isEnabled]) => {
    if (isEnabled !== true || agent.bare || fromMarketplace(workspace, agent, settings, id).length > 0)
      return [];
    const { known, isInPlace, location } = marketplaceOf(workspace, agent, settings, id);
    if (!known && !isInPlace) return [];
    return { id, isInPlace, dir: isInPlace ? location : installedCopyOf(workspace, agent, id) };
  });
}

function marketplaceOf(workspace: Workspace, agent: Agent, settings: Settings, id: string) {
  const { files } = workspace;
  const [, name, marketplace = ''] = /^(.+)@([^@]+)$/.exec(id) ?? [];
  const known = readJsonObject(files, pathIn(agent.configDir, 'plugins', KNOWN_MARKETPLACES))[marketplace];
  const declared = mergedTable(settings, (data) => recordOf(data.extraKnownMarketplaces)).get(marketplace);
  const { source, installLocation } = recordOf(known ?? declared);
  const { source: kind, path } = recordOf(source);
  const isInPlace = kind === 'directory';
  const location = resolve(projectDirOf(files, agent.dir), textOf(known ? installLocation : path));
  return { name, known, isInPlace, location };
}

function fromMarketplace(workspace: Workspace, agent: Agent, settings: Settings, id: string): Plugin[] {
  const { files } = workspace;
  const { name, known, isInPlace, location } = marketplaceOf(workspace, agent, settings, id);
  if (!known && !isInPlace) return [];
  const entry = [readJsonObject(files, pathIn(location, '.claude-plugin', 'marketplace.json')).plugins]
    .flat()
    .map(recordOf)
    .find((candidate) => candidate.name === name);
  const dir =
    isInPlace && typeof entry?.source === 'string'
      ? resolve(location, entry.source)
      : installedCopyOf(workspace, agent, id);
  if (!entry || !dir || !isDir(files, dir)) return [];
  return [{ ...pluginIn(files, dir, id, entry), waitsBecause: known ? undefined : NOT_YET_KNOWN }];
}

function installedCopyOf({ files }: Workspace, agent: Agent, id: string): string | undefined {
  const { plugins } = readJsonObject(files, pathIn(agent.configDir, 'plugins', INSTALLED_PLUGINS));
  const servesAgent = ({ projectPath }: Fields) =>
    typeof projectPath !== 'string' ||
    isInside(projectPath, agent.dir) ||
    projectPath === projectDirOf(files, agent.dir);
  return (
    textOf([recordOf(plugins)[id] ?? []].flat().map(recordOf).find(servesAgent)?.installPath) || undefined
  );
}
