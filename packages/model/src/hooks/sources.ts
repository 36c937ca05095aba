import { isInside, isRecord, lineAt, pathIn, readText, unique } from '@memfleet/base/files';
import { isTrusted, UNTRUSTED } from '../context/client-state.ts';
import type { Definition } from '../context/definitions.ts';
import { readSettingsFile, type SettingsFile } from '../context/settings-file.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import { type Plugin, pathsAt } from '../plugins/plugin.ts';

/** A file that declares hooks. */
export interface HookSource {
  file: SettingsFile;
  plugin?: Plugin;
  waitsBecause?: string;
}

export function hooksOfPlugin(workspace: Workspace, plugin: Plugin): HookSource[] {
  const { dir, manifest, manifestFile, waitsBecause } = plugin;
  const fromFiles = unique([pathIn(dir, 'hooks', 'hooks.json'), ...pathsAt(plugin, 'hooks')]).flatMap(
    (path) => {
      const parsed = readSettingsFile(workspace.files, path);
      return parsed ? { ...parsed, path } : [];
    },
  );
  const inline = isRecord(manifest.hooks)
    ? [{ path: manifestFile, data: { hooks: manifest.hooks }, lineOf: () => 1 }]
    : [];
  return [...fromFiles, ...inline].map((file) => ({
    file: { ...file, scope: 'plugin' },
    plugin,
    waitsBecause,
  }));
}

/** A subagent's own hooks add nothing at its start, and the client ignores those of a plugin's definition. */
export function hooksOfRole(workspace: Workspace, agent: Agent, role: Definition | undefined): HookSource[] {
  if (!role?.fields.hooks || role.plugin) return [];
  const text = readText(workspace.files, role.path) ?? '';
  const lineOf = () => lineAt(text, Math.max(0, text.search(/^hooks:/m)));
  const isOwn = isInside(agent.configDir, role.path);
  return [
    {
      file: { path: role.path, scope: 'definition', data: { hooks: role.fields.hooks }, lineOf },
      waitsBecause: isOwn || isTrusted(workspace, agent) ? undefined : UNTRUSTED,
    },
  ];
}
