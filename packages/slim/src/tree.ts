import { posix } from 'node:path';
import { listBelow, memoizeWeakly, portablePath } from '@memfleet/files';
import { inertGit } from '@memfleet/git';
import type { Fleet } from '@memfleet/model';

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
