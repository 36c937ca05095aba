import { dirname, join, posix } from 'node:path';
import { isFile, listBelow, memoizeWeakly, portablePath, readText } from '@memfleet/files';
import { inertGit } from '@memfleet/git';
import type { Fleet } from '@memfleet/model';

const LARGEST_PAGE = 1024 * 1024;

/** The repo's files that git does not ignore, from the root. */
export const treeOf = memoizeWeakly((fleet: Fleet): string[] => {
  const listed = inertGit(fleet, fleet.root)('ls-files', '-z', '--cached', '--others', '--exclude-standard');
  return (
    listed?.split('\0').filter(Boolean) ??
    listBelow(fleet.files, fleet.root, (name) => !['.git', 'node_modules'].includes(name)).map(
      ({ name }) => name,
    )
  );
});

/** The files below a directory of the repo, from there. */
export function filesBelow(fleet: Fleet, dir: string): string[] {
  const prefix = posix.join(portablePath(fleet.root, dir), '/').replace(/^\//, '');
  return treeOf(fleet).flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : []));
}

/** Each `<absolute file>#<anchor>` that some Markdown file of the repo links to by name. */
export const linkedAnchors = memoizeWeakly((fleet: Fleet): Set<string> => {
  const { files, root } = fleet;
  const pages = treeOf(fleet)
    .filter((name) => /\.mdx?$/i.test(name))
    .map((name) => join(root, name))
    .filter((page) => isFile(files, page) && (files.stat(page)?.size ?? 0) < LARGEST_PAGE);
  return new Set(
    pages.flatMap((page) =>
      [...(readText(files, page) ?? '').matchAll(/\][(:]\s*<?([^\s()<>#:]+\.md)#([^\s()<>]+)/g)].map(
        ([, path = '', anchor]) => `${join(path.startsWith('/') ? root : dirname(page), path)}#${anchor}`,
      ),
    ),
  );
});
