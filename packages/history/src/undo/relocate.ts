import { basename, dirname, join } from 'node:path';
import { type FileView, groupBy, isInside, memoize, selfAndAncestors } from '@memfleet/base/files';
import { type Change, type Journal, sameBytes } from '../plan/index.ts';

export function withPaths(journal: Journal, follow: (path: string) => string): Journal {
  const each = <Item extends { path: string }>(items: Item[]) =>
    items.map((item) => ({ ...item, path: follow(item.path) }));
  const { changes, newDirs, operations } = journal;
  return {
    ...journal,
    changes: each(changes),
    newDirs: each(newDirs),
    operations: operations && each(operations),
  };
}

/** The journal with its paths changed to the repo's new location. */
export const movedTo = (journal: Journal, from: string, to: string): Journal =>
  withPaths(journal, (path) => (isInside(from, path) ? join(to, path.slice(from.length)) : path));

/**
 * The journal with its paths resolved through links that were made since, as when `~/.claude` moves into someone's
 * dotfiles. A link is followed only if what the apply wrote is found behind it.
 */
export function withNewLinksResolved(journal: Journal, root: string, disk: FileView): Journal {
  const linkAtOrAbove = memoize((dir: string) => selfAndAncestors(dir).find((step) => disk.isLink(step)));
  const linkAbove = (path: string) => linkAtOrAbove(dirname(path));
  const behind = (path: string) => join(disk.realPath(dirname(path)), basename(path));
  const entersRepo = ({ path }: Change) => isInside(root, behind(path)) && !isInside(root, path);
  const isFound = ({ path, after }: Change) => after && sameBytes(disk.read(path), after.bytes);
  const followed = new Set(
    [...groupBy(journal.changes, ({ path }) => linkAbove(path))]
      .filter(([link, own]) => link && own.some(isFound) && !own.some(entersRepo))
      .map(([link]) => link),
  );
  // A store may itself be the link.
  return withPaths(journal, (path) =>
    followed.has(path) ? disk.realPath(path) : followed.has(linkAbove(path)) ? behind(path) : path,
  );
}
