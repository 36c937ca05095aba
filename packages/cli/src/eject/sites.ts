import { join } from 'node:path';
import { groupBy, isInside, portablePath, readText } from '@memfleet/base/files';
import { type Agent, contextOf, dirsWithClientFiles, type Fleet, hookSitesOf } from '@memfleet/model';
import { type HookSite, resolvePrinted } from '@memfleet/model/hook-script';
import { runsHooks } from '@memfleet/split';

export interface Site extends HookSite {
  /** The agents that would run a hook there. */
  agents: Agent[];
  /** Those of `agents` that read the site's settings file today. */
  readers: Agent[];
}

/** Counts every directory that has memfleet's files as an agent, even a template or a copy. */
export function withEveryLaunchDir(fleet: Fleet): Fleet {
  const { files, root, environment } = fleet;
  const hasOurs = (dir: string) =>
    files.stat(join(dir, '.claude', 'memfleet')) ||
    readText(files, join(dir, '.claude', 'settings.json'))?.includes('memfleet');
  const others = dirsWithClientFiles(fleet)
    .filter((dir) => !fleet.agents.some((agent) => agent.dir === dir) && hasOurs(dir))
    .map(
      (dir): Agent => ({
        name: portablePath(root, dir),
        dir,
        configDir: environment.configDir,
        isRoot: false,
        reason: "it has memfleet's files",
      }),
    );
  const agents = [...fleet.agents, ...others];
  return { ...fleet, agents, selected: agents };
}

/** Every place in the repo where a generated hook could be. */
export function sitesOf(fleet: Fleet): Site[] {
  const uses = fleet.agents
    .flatMap((agent) => hookSitesOf(fleet, agent).all.map((site) => ({ site, agent })))
    .filter(({ site }) => isInside(fleet.root, site.dir));
  return [...groupBy(uses, ({ site }) => site.dir).values()].flatMap((own) => {
    const site = own[0]?.site;
    const agents = own.map(({ agent }) => agent).filter((agent) => runsHooks(fleet, agent));
    const readsIt = (agent: Agent) =>
      contextOf(fleet, agent).settings.files.some(({ path }) => path === site?.settingsFile);
    return site ? { ...site, agents, readers: agents.filter(readsIt) } : [];
  });
}

/** The real path of a file that a manifest names. */
export const locate = ({ files, environment }: Fleet, { launchDir }: HookSite, name: string): string =>
  files.realPath(resolvePrinted(name, { launchDir, home: environment.home }));
