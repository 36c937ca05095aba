import { basename, join, resolve } from 'node:path';
import { foldName, MemfleetError, selfAndAncestors } from '@memfleet/files';
import { projectDirOf } from '@memfleet/git';
import type { Fleet } from '@memfleet/model';

/**
 * A quick test that is false only if the fleet around `dir` has never synced. A fleet's history is named after its root and
 * a hash, and this goes by the name alone, since loading the hash function is slow.
 */
export function mayHaveSynced(
  { files, environment: { stateDir } }: Pick<Fleet, 'files' | 'environment'>,
  dir: string,
): boolean {
  try {
    const synced = files.list(stateDir).filter(({ name }) => files.stat(join(stateDir, name, 'sync')));
    if (synced.length === 0) return false;
    const roots = selfAndAncestors(projectDirOf(files, files.realPath(resolve(dir)))).map((one) =>
      foldName(basename(one)),
    );
    return synced.some(({ name }) => roots.includes(foldName(name.replace(/-\w+$/, ''))));
  } catch (error) {
    // In a container, HOME may be another user's directory that cannot be read.
    if (error instanceof MemfleetError) return false;
    throw error;
  }
}
