import fs from 'node:fs';
import { join, relative } from 'node:path';
import { isInside, readText } from '@memfleet/base/files';
import { type AgentContext, INSTALLED_PLUGINS, KNOWN_MARKETPLACES } from '@memfleet/model';

/** Copies the client's plugin records and its enabled plugins. Links would not do, since the client writes beside them. */
export function mirrorPlugins(
  { fleet: { files }, agent, plugins }: AgentContext,
  mirrorDir: string,
  write: (name: string, content: string | undefined) => void,
): void {
  const [from, to] = [join(agent.configDir, 'plugins'), join(mirrorDir, 'plugins')];
  const inJson = (path: string) => JSON.stringify(path).slice(1, -1);
  for (const name of [KNOWN_MARKETPLACES, INSTALLED_PLUGINS])
    write(
      join('plugins', name),
      readText(files, join(from, name))?.replaceAll(inJson(from), () => inJson(to)),
    );
  const catalogues = files
    .list(join(from, 'marketplaces'))
    .map(({ name }) => join(from, 'marketplaces', name, '.claude-plugin'));
  for (const dir of [...catalogues, ...plugins.map((plugin) => plugin.dir)]) {
    if (isInside(from, dir) && files.stat(dir))
      fs.cpSync(dir, join(to, relative(from, dir)), { recursive: true, verbatimSymlinks: true });
  }
}
