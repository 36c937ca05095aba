import { basename, dirname, join } from 'node:path';
import { type FileView, isInside, memoize, memoizeWeakly, selfAndAncestors } from '@memfleet/base/files';
import { leftOutOfClones, type Repo } from '@memfleet/base/git';
import { INDEX_NAME } from '../claude-code/index.ts';

const CLASSES = [
  { enter: 0o010, all: 0o070 },
  { enter: 0o001, all: 0o007 },
];

/** The most open mode that a copy may have, so that nobody can read it who could not read the source. */
export function maskFor(files: FileView, source: string, target: string): number {
  const sourceMode = files.stat(source)?.mode ?? 0o600;
  const [from, to] = [source, target].map((path) => entryBits(files)(dirname(path))) as [number, number];
  const newcomers = CLASSES.filter(({ enter }) => to & enter && !(from & enter && sourceMode & (enter << 2)));
  return newcomers.reduce((mask, { all }) => mask & ~all, 0o777);
}

/** The permission bits that a directory and all its ancestors share. One that does not exist yet counts as 0700. */
const entryBits = memoizeWeakly((files: FileView) =>
  memoize((dir: string) =>
    selfAndAncestors(files.realPath(dir)).reduce(
      (bits, step) => bits & (files.stat(step)?.mode ?? 0o700),
      0o777,
    ),
  ),
);

/** Whether `git add` would take a store's memories. */
export const mayBeCommitted = (repo: Repo, dir: string): boolean =>
  isInside(repo.root, dir) && leftOutOfClones(repo, [join(dir, INDEX_NAME)]).size === 0;

/** Whether a store is meant for the repo's readers. A subagent's `local` store is not, even if git does not ignore it. */
export const isPublic = (repo: Repo, dir: string): boolean =>
  basename(dirname(dir)) !== 'agent-memory-local' && mayBeCommitted(repo, dir);

/** Whether private memories could be committed once they are in another store. Ignore rules may change, or differ in a clone. */
export const wouldEnterRepo = (repo: Repo, from: string, to: string): boolean =>
  isInside(repo.root, from) ? isPublic(repo, to) && !isPublic(repo, from) : isInside(repo.root, to);
