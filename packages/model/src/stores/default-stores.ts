import { basename, dirname, parse } from 'node:path';
import { projectKey } from '@memfleet/client';
import { type FileView, foldName, MemfleetError, pathIn } from '@memfleet/files';

/** The key of the project that a store belongs to, if it is one that the client made by itself. */
export const keyOfStore = (dir: string): string | undefined =>
  basename(dir) === 'memory' && basename(dirname(dirname(dir))) === 'projects'
    ? basename(dirname(dir))
    : undefined;

/** The directories on this machine that have this key. A key cannot be read backwards, so each way to it is tried. */
export function dirsWithKey(files: FileView, key: string, dir = parse(process.cwd()).root): string[] {
  const start = /^[A-Za-z]--/.test(key) && dirname(dir) === dir ? `${key[0]}:\\` : dir;
  const wanted = foldName(key);
  try {
    return files.list(start).flatMap(({ name, kind }) => {
      if (kind !== 'dir') return [];
      const path = pathIn(start, name);
      const own = foldName(projectKey(path));
      if (own === wanted) return [path];
      return wanted.startsWith(`${own}-`.slice(0, 200)) ? dirsWithKey(files, key, path) : [];
    });
  } catch (error) {
    if (error instanceof MemfleetError) return [];
    throw error;
  }
}
