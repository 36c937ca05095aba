import { basename } from 'node:path';
import { pathIn } from '@memfleet/base/files';
import { OUTPUT_STYLE_CAP_BYTES } from '../claude-code/index.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import { type Plugin, partsOf } from '../plugins/plugin.ts';
import { isOn, readFrontmatterFile, textOf } from './fields.ts';
import { foldersOf, markdownIn } from './folders.ts';

/** A file in `.claude/output-styles`, whose text the main thread gets while the `outputStyle` setting names it. */
export interface OutputStyle {
  name: string;
  path: string;
  text: string;
  isTooLarge: boolean;
  /** Set for a plugin's style that applies whatever the setting says. */
  forcedBy: Plugin | undefined;
}

/** Nearest first: from the launch dir up to the git root, then the config dir, then plugins. */
export function outputStylesOf(workspace: Workspace, agent: Agent, plugins: Plugin[]): OutputStyle[] {
  const { files } = workspace;
  const { project, user } = foldersOf(workspace, agent);
  const styleAt = (path: string, plugin?: Plugin): OutputStyle[] => {
    const file = readFrontmatterFile(files, path);
    if (!file) return [];
    const name = textOf(file.fields.name) || basename(path, '.md');
    return [
      {
        name: plugin ? `${plugin.name}:${name}` : name,
        path,
        text: file.body.trim(),
        isTooLarge: file.bytes > OUTPUT_STYLE_CAP_BYTES,
        forcedBy: isOn(file.fields['force-for-plugin']) ? plugin : undefined,
      },
    ];
  };
  return [
    ...[...project, ...user]
      .flatMap((dir) => markdownIn(files)(pathIn(dir, 'output-styles')))
      .flatMap((path) => styleAt(path)),
    ...plugins.flatMap((plugin) =>
      partsOf(files, plugin, 'outputStyles').flatMap(({ path }) => styleAt(path, plugin)),
    ),
  ];
}

/** The output style that memfleet writes for an agent's main thread. The file may not exist. */
export function ownStyleOf(
  { files }: Workspace,
  { isRoot, name, dir, settingsFile }: Agent,
): Pick<OutputStyle, 'name' | 'path'> {
  const folder = pathIn(dir, '.claude', 'output-styles');
  const usual = isRoot ? 'main-agent' : `main-agent-${name.replace(/[^\p{L}\p{N}_.-]/gu, '-')}`;
  // An agent that was renamed or copied still has its style under the former name.
  const former =
    isRoot || settingsFile || files.stat(pathIn(folder, `${usual}.md`))
      ? undefined
      : files.list(folder).find((entry) => /^main-agent-.+\.md$/.test(entry.name));
  const own = former ? basename(former.name, '.md') : usual;
  return { name: own, path: pathIn(folder, `${own}.md`) };
}
