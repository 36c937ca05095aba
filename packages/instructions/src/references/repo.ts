import { type EntryKind, memoizeWeakly, pathIn, unlessUnreadable } from '@memfleet/base/files';
import { type Fleet, holdsHome } from '@memfleet/model';

const MAX_DEPTH = 8;
const NOT_THE_REPOS_OWN = /^(?:\..*|node_modules|vendor|dist|target|venv|__pycache__)$/;

/** The repo's files and folders. The search for agents has already listed most of these directories. */
export const repoEntries = memoizeWeakly(({ files, root, environment }: Fleet) => {
  const found: { dir: string; name: string; kind: EntryKind }[] = [];
  const walk = (dir: string, depth: number) => {
    const entries = unlessUnreadable(() => files.list(dir)) ?? [];
    if (depth > 0 && entries.some(({ name }) => name === '.git')) return;
    for (const { name, kind } of entries) {
      found.push({ dir, name, kind });
      if (kind === 'dir' && depth < MAX_DEPTH && !NOT_THE_REPOS_OWN.test(name))
        walk(pathIn(dir, name), depth + 1);
    }
  };
  // If the root contains the home directory, only its top level is listed: the folders there are separate projects, and
  // too many to search.
  walk(root, holdsHome({ files, root, environment }) ? MAX_DEPTH : 0);
  return found;
});
