import { pathIn, uniqueBy } from '@memfleet/base/files';
import type { Agent, Workspace } from '../fleet/types.ts';
import type { HookSite } from '../hook-script/index.ts';

/** Where a generated hook can be installed to reach an agent, from the widest audience to the narrowest. */
interface HookSites {
  /** Reaches every agent with the same launch dir. */
  project: HookSite;
  /** Reaches every agent with the same config dir. Undefined if the agent uses the default config dir. */
  user: HookSite | undefined;
  /** The site that reaches this agent and the fewest others. */
  own: HookSite;
  all: HookSite[];
}

export function hookSitesOf({ environment }: Workspace, agent: Agent): HookSites {
  const site = (base: HookSite['base'], subdir: string, settingsFile: string): HookSite => ({
    dir: pathIn(base === 'CLAUDE_PROJECT_DIR' ? agent.dir : agent.configDir, ...subdir.split('/')),
    base,
    subdir,
    settingsFile,
    launchDir: agent.dir,
  });
  const project = site(
    'CLAUDE_PROJECT_DIR',
    '.claude/memfleet',
    pathIn(agent.dir, '.claude', 'settings.json'),
  );
  const hasOwnConfigDir = agent.configDir !== environment.configDir;
  const user = hasOwnConfigDir
    ? site('CLAUDE_CONFIG_DIR', 'memfleet', pathIn(agent.configDir, 'settings.json'))
    : undefined;
  const folder = (agent.role ?? agent.name).replace(/[^\p{L}\p{N}_.-]/gu, '-');
  const own = agent.settingsFile
    ? site('CLAUDE_PROJECT_DIR', `.claude/memfleet/${folder}`, agent.settingsFile)
    : (user ?? project);
  return { project, user, own, all: uniqueBy([project, user ?? project, own], ({ dir }) => dir) };
}

/** The sites where a hook has been generated. For most agents, one `stat` shows that there are none. */
export function usedHookSitesOf(workspace: Workspace, agent: Agent): HookSite[] {
  const hasOwnConfigDir = agent.configDir !== workspace.environment.configDir;
  if (!hasOwnConfigDir && !workspace.files.stat(pathIn(agent.dir, '.claude', 'memfleet'))) return [];
  return hookSitesOf(workspace, agent).all.filter(({ dir }) => workspace.files.stat(dir));
}
