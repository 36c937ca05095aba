import { dirname, join } from 'node:path';
import { type FileView, isDir, isInside, portablePath, readText, selfAndAncestors } from '@memfleet/files';
import ignore from 'ignore';

/** For what git cannot be asked: a directory that is no repo yet, and ignore files that a plan has yet to write. */
export function matchesIgnoreFiles(files: FileView, root: string, path: string): boolean {
  if (path === root || !isInside(root, path)) return false;
  const dirs = selfAndAncestors(dirname(path)).filter((dir) => isInside(root, dir));
  const deepestFirst = [
    ...dirs.map((dir) => ({ dir, file: join(dir, '.gitignore') })),
    { dir: root, file: join(root, '.git', 'info', 'exclude') },
  ];
  for (const { dir, file } of deepestFirst) {
    const patterns = readText(files, file);
    if (!patterns) continue;
    const name = portablePath(dir, path) + (isDir(files, path) ? '/' : '');
    const { ignored, unignored } = ignore({ allowRelativePaths: true }).add(patterns).test(name);
    if (ignored || unignored) return ignored;
  }
  return false;
}
