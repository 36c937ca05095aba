import { join, posix } from 'node:path';
import { groupBy, isInside, portablePath } from '../files/index.ts';
import { gitRootOf } from './checkouts.ts';
import type { Repo } from './ignored.ts';
import { inertGitWithInput } from './inert-git.ts';
import { LOG, MOST_COMMITS } from './past-paths.ts';

export interface MovedDir {
  from: string;
  to: string;
  /** A file that came with the move, and that no commit has changed since. */
  file: string;
}

const RAW = ['--raw', '-z', '--no-abbrev', '--no-renames'];
const NO_BLOB = /^0+$/;

const changesIn = (raw: string) =>
  [...raw.matchAll(/:(\d+) \d+ (\w+) (\w+) (\w)\0([^\0]+)/g)].map(
    ([, mode = '', before = '', after = '', status = '', path = '']) => ({
      mode,
      before,
      after,
      status,
      path,
    }),
  );

/**
 * The folders of `parent` whose files a commit has all moved, unchanged, to another of its folders. Newest first. It finds
 * only what git does not call a rename: the old path has another file afterwards, or the new path had one before.
 */
export function dirsMovedWithin(repo: Repo, parent: string): MovedDir[] {
  const checkout = gitRootOf(repo.files, repo.root);
  if (!checkout || !isInside(checkout, parent)) return [];
  const git = inertGitWithInput(repo, checkout);
  const glob = posix.join(portablePath(checkout, parent).replace(/[*?[\\]/g, '\\$&'), '*/*');
  const range = ['HEAD', `^HEAD~${MOST_COMMITS}`, '--', `:(glob)${glob}`];
  const log = git([...LOG, ...RAW, '--format=%x01%H', ...range]) ?? '';
  // One file that moves, or that two folders happen to share, says nothing about its folder.
  const hasAllFiles = (commit: string, from: string, to: string) => {
    const raw = git(['diff-tree', ...RAW, `${commit}^:${from}`, `${commit}:${to}`]);
    return (
      raw !== undefined && changesIn(raw).every(({ mode, status }) => status === 'A' || mode === '040000')
    );
  };

  const changedLater = new Set<string>();
  return log.split('\x01').flatMap((text) => {
    const changes = changesIn(text);
    const byBefore = groupBy(changes, ({ before }) => before);
    const moves = changes.flatMap(({ after, status, path }) => {
      const [source, second] =
        NO_BLOB.test(after) || changedLater.has(path) ? [] : (byBefore.get(after) ?? []);
      if (!source || second || (source.status === 'D' && status === 'A')) return [];
      const [from, to] = [posix.dirname(source.path), posix.dirname(path)];
      return from !== to && hasAllFiles(text.slice(0, text.indexOf('\0')), from, to)
        ? { from: join(checkout, from), to: join(checkout, to), file: join(checkout, path) }
        : [];
    });
    for (const { path } of changes) changedLater.add(path);
    return moves;
  });
}
