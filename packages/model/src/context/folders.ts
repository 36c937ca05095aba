import {
  assertWithin,
  type FileView,
  isDir,
  isInside,
  memoize,
  memoizeWeakly,
  pathIn,
  selfAndAncestors,
} from '@memfleet/base/files';
import { gitRootOf } from '@memfleet/base/git';
import { readsSource } from '../fleet/launch.ts';
import type { Agent, Workspace } from '../fleet/types.ts';

/** The folders in which the client looks for skills, commands, subagents and styles. */
interface Folders {
  /** Each `.claude` from the launch dir up to the git root, nearest first. */
  project: string[];
  /** The `.claude` of each `--add-dir`. */
  added: string[];
  user: string[];
}

export const foldersOf = (workspace: Workspace, agent: Agent): Folders => foldersIn(workspace)(agent);

const foldersIn = memoizeWeakly((workspace: Workspace) =>
  memoizeWeakly((agent: Agent) => findFolders(workspace, agent)),
);

function findFolders({ files, environment }: Workspace, agent: Agent): Folders {
  const top = gitRootOf(files, agent.dir);
  const isHomeOrAbove = (dir: string) =>
    isInside(environment.home, agent.dir) && isInside(dir, environment.home);
  const above = selfAndAncestors(agent.dir).filter((dir) => (top ? isInside(top, dir) : !isHomeOrAbove(dir)));
  const claudeDirsIn = (dirs: string[] = []) =>
    readsSource(agent, 'project')
      ? dirs.map((dir) => pathIn(dir, '.claude')).filter((dir) => isDir(files, dir))
      : [];
  return {
    project: claudeDirsIn(above),
    added: claudeDirsIn(agent.launch?.addDirs),
    user: readsSource(agent, 'user') ? [agent.configDir] : [],
  };
}

/** The client's order, which is that of a dictionary and not of code points. */
export function inListingOrder(a: string, b: string): number {
  // Plain lower-case names sort the same by char code, and `localeCompare` is slow to start.
  return /^[a-z\d-]*$/.test(a + b) ? Number(a > b) - Number(a < b) : a.localeCompare(b, 'en');
}

/** The Markdown files at any depth, through links too. Cached, since most folders are read for many agents. */
export const markdownIn = memoizeWeakly((files: FileView) =>
  memoize((top: string): string[] => {
    const seen = new Set<string>();
    const below = (dir: string): string[] => {
      const entries = files.list(dir);
      if (entries.length === 0 || seen.has(files.realPath(dir))) return [];
      seen.add(files.realPath(dir));
      return entries.flatMap(({ name, kind }) => {
        const path = pathIn(dir, name);
        if (kind === 'dir' || (kind === 'link' && isDir(files, path))) return below(path);
        return name.endsWith('.md') ? path : [];
      });
    };
    const paths = below(top);
    assertWithin('listed', paths.length, top);
    return paths;
  }),
);
