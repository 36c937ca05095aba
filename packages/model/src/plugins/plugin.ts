import { dirname, resolve } from 'node:path';
import { type FileView, isDir, isInside, pathIn, readJsonObject, textsOf } from '@memfleet/base/files';
import { type Fields, textOf } from '../context/fields.ts';
import { markdownIn } from '../context/folders.ts';

export interface Plugin {
  /** `<name>@<marketplace>`, as `enabledPlugins` has it. Undefined for one that `--plugin-dir` gives. */
  id: string | undefined;
  /** The prefix of its skills and subagents in the listings. */
  name: string;
  dir: string;
  manifest: Fields;
  manifestFile: string;
  /** It has no manifest of its own, and its marketplace lists its parts. */
  isListedOnly: boolean;
  /** Why it does not load yet, although it is enabled. */
  waitsBecause?: string;
}

export const manifestFileIn = (dir: string): string => pathIn(dir, '.claude-plugin', 'plugin.json');

/** `entry` is the plugin's entry in its marketplace. */
export function pluginIn(files: FileView, dir: string, id: string | undefined, entry: Fields): Plugin {
  const manifestFile = manifestFileIn(dir);
  const manifest = { ...entry, ...readJsonObject(files, manifestFile) };
  return {
    id,
    name: textOf(manifest.name),
    dir,
    manifest,
    manifestFile,
    isListedOnly: !files.stat(manifestFile),
  };
}

/** The paths under one key of the manifest. The client refuses one that leads out of the plugin. */
export const pathsAt = ({ dir, manifest }: Plugin, key: string): string[] =>
  textsOf(manifest[key])
    .map((path) => resolve(dir, path))
    .filter((path) => isInside(dir, path));

const USUAL_FOLDERS = { agents: 'agents', commands: 'commands', outputStyles: 'output-styles' };

/**
 * A plugin's files of one kind. `top` is the folder that each file's name is relative to. Paths in the manifest replace
 * the usual folder.
 */
export function partsOf(
  files: FileView,
  plugin: Plugin,
  kind: keyof typeof USUAL_FOLDERS,
): { path: string; top: string }[] {
  const locations = plugin.manifest[kind] ? pathsAt(plugin, kind) : [pathIn(plugin.dir, USUAL_FOLDERS[kind])];
  return locations.flatMap((top) =>
    isDir(files, top)
      ? markdownIn(files)(top).map((path) => ({ path, top }))
      : { path: top, top: dirname(top) },
  );
}

export const withPluginRoot = (text: string, plugin: Plugin | undefined): string =>
  plugin ? text.replace(/\$\{CLAUDE_PLUGIN_ROOT\}/g, () => plugin.dir) : text;

/** A plugin's own settings can name the definition that the main thread runs as. */
export const pluginRoleOf = (files: FileView, plugins: Plugin[]): string | undefined =>
  plugins.map(({ dir }) => textOf(readJsonObject(files, pathIn(dir, 'settings.json')).agent)).find(Boolean);
