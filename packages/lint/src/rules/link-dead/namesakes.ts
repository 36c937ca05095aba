import { groupBy, MemfleetError, memoizeWeakly, pathIn } from '@memfleet/files';
import type { Fleet } from '@memfleet/model';

const MAX_DEPTH = 8;
const NOT_THE_REPOS_OWN = /^(?:\.git|node_modules|vendor|dist|target|\.?venv|__pycache__)$/;

/** The repo's files and directories, by name. It walks the repo, so ask only once a link is known to be dead. */
export const entriesByName = memoizeWeakly(({ files, root }: Fleet) => {
  const below = (dir: string, depth: number): { name: string; path: string }[] => {
    try {
      const entries = files.list(dir);
      if (depth > 0 && entries.some(({ name }) => name === '.git')) return [];
      return entries.flatMap(({ name, kind }) => {
        if (NOT_THE_REPOS_OWN.test(name)) return [];
        const path = pathIn(dir, name);
        return [{ name, path }, ...(kind === 'dir' && depth < MAX_DEPTH ? below(path, depth + 1) : [])];
      });
    } catch (error) {
      // A directory that cannot be listed, such as a database's volume, is no reason to stop.
      if (error instanceof MemfleetError) return [];
      throw error;
    }
  };
  return groupBy(below(root, 0), ({ name }) => name);
});
