import { dirname, join } from 'node:path';
import ignore from 'ignore';
import {
  decode,
  type FileView,
  isDir,
  isInside,
  memoizeWeakly,
  portablePath,
  selfAndAncestors,
} from '../files/index.ts';

const matcherOf = memoizeWeakly((bytes: Uint8Array) =>
  ignore({ allowRelativePaths: true }).add(decode(bytes)),
);

/** Reads the ignore files without git, for a directory that is not a repo yet or files that a plan has yet to write. */
export function matchesIgnoreFiles(files: FileView, root: string, path: string): boolean {
  if (path === root || !isInside(root, path)) return false;
  const dirs = selfAndAncestors(dirname(path)).filter((dir) => isInside(root, dir));
  const deepestFirst = [
    ...dirs.map((dir) => ({ dir, file: join(dir, '.gitignore') })),
    { dir: root, file: join(root, '.git', 'info', 'exclude') },
  ];
  for (const { dir, file } of deepestFirst) {
    const bytes = files.read(file);
    if (!bytes) continue;
    const name = portablePath(dir, path) + (isDir(files, path) ? '/' : '');
    const { ignored, unignored } = matcherOf(bytes).test(name);
    if (ignored || unignored) return ignored;
  }
  return false;
}
