import { dirname } from 'node:path';
import { groupBy, isInside } from '../files/index.ts';
import { gitRootOf } from './checkouts.ts';
import { matchesIgnoreFiles } from './ignore-files.ts';
import type { GitHost } from './inert-git.ts';
import { queriesFor } from './queries.ts';

export interface Repo extends GitHost {
  root: string;
}

/** The paths that git's ignore rules match, whether or not they exist. Each call may run git, so pass many at once. */
export function ignoredAmong(repo: Repo, paths: string[]): Set<string> {
  const { files, root } = repo;
  const inside = paths.filter((path) => path !== root && isInside(root, path));
  const checkout = inside.length > 0 && gitRootOf(files, root);
  const answer = checkout ? queriesFor(repo, checkout).ignored(inside) : undefined;
  return answer ?? new Set(inside.filter((path) => matchesIgnoreFiles(files, root, path)));
}

export function isTracked(repo: Repo, path: string): boolean {
  const checkout = gitRootOf(repo.files, dirname(path));
  return Boolean(checkout && queriesFor(repo, checkout).indexTag(path));
}

/** The paths that no clone gets: they are ignored, and nobody has added them by force. */
export function leftOutOfClones(repo: Repo, paths: string[]): Set<string> {
  return new Set([...ignoredAmong(repo, paths)].filter((path) => !isTracked(repo, path)));
}

export const OVERLOOKED = 'git is told to overlook changes to it';
export const GIT_UNAVAILABLE = 'git could not be asked whether it is private';

/**
 * The files whose text git keeps out of commits, each with the reason. If git cannot be asked, a file counts as
 * private.
 */
export function privateAmong(repo: Repo, paths: string[]): Map<string, string> {
  const { files, root } = repo;
  const reasons = new Map<string, string>();
  for (const [checkout, own] of groupBy(paths, (path) => gitRootOf(files, dirname(path)))) {
    const git = checkout === undefined ? undefined : queriesFor(repo, checkout);
    const [ignored, filters] = [git?.ignored(own), git?.filters(own)];
    const reasonFor = (path: string) => {
      if (ignored?.has(path) || matchesIgnoreFiles(files, root, path)) return 'git ignores it';
      if (git && !(ignored && filters)) return GIT_UNAVAILABLE;
      // Any filter but Git LFS may encrypt or redact.
      const filter = filters?.get(path) ?? 'lfs';
      if (filter !== 'lfs') return `git passes it through the filter ${filter}`;
      return /[Sa-z]/.test(git?.indexTag(path) ?? '') ? OVERLOOKED : undefined;
    };
    for (const path of own) {
      const reason = reasonFor(path);
      if (reason) reasons.set(path, reason);
    }
  }
  return reasons;
}
