import { basename, dirname, join, parse } from 'node:path';
import { type FileView, foldName, isInside, pathIn, truePath, unlessUnreadable } from '@memfleet/base/files';
import { projectKey } from '../claude-code/index.ts';
import type { Agent } from '../fleet/types.ts';

/** The project key of a store in the client's default location. Undefined for any other store. */
export const keyOfStore = (dir: string): string | undefined =>
  basename(dir) === 'memory' &&
  basename(dirname(dirname(dir))) === 'projects' &&
  // A folder that the user named is no project key: a key starts like an absolute path.
  /^(?:[A-Za-z]-)?-/.test(basename(dirname(dir)))
    ? basename(dirname(dir))
    : undefined;

/**
 * The directories on this machine that have this project key. A key cannot be turned back into a path, so the disk is
 * searched from its root.
 */
export function dirsWithKey(files: FileView, key: string, dir = parse(process.cwd()).root): string[] {
  const start = /^[A-Za-z]--/.test(key) && dirname(dir) === dir ? `${key[0]}:\\` : dir;
  const wanted = foldName(key);
  const search = () =>
    files.list(start).flatMap(({ name, kind }) => {
      if (kind !== 'dir') return [];
      const path = pathIn(start, name);
      const own = foldName(projectKey(path));
      if (own === wanted) return [path];
      return wanted.startsWith(`${own}-`.slice(0, 200)) ? dirsWithKey(files, key, path) : [];
    });
  return unlessUnreadable(search) ?? [];
}

/** Whether a store is where memfleet makes them, and so was not chosen by the user. */
export const isInOurFolder = (files: FileView, { configDir }: Agent, dir: string): boolean =>
  isInside(truePath(files, join(configDir, 'memfleet')), dir);
