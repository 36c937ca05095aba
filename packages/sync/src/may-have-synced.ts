import { join, resolve } from 'node:path';
import { unlessUnreadable } from '@memfleet/base/files';
import { mayBeHistoryOf } from '@memfleet/history';
import type { Fleet } from '@memfleet/model';

/** A quick test that is false only if the fleet around `dir` has never synced. */
export function mayHaveSynced(
  { files, environment: { stateDir } }: Pick<Fleet, 'files' | 'environment'>,
  dir: string,
): boolean {
  const search = () =>
    files
      .list(stateDir)
      .map(({ name }) => join(stateDir, name))
      .some(
        (one) => files.stat(join(one, 'sync')) && mayBeHistoryOf(files, one, files.realPath(resolve(dir))),
      );
  // In a container, HOME may be another user's directory that cannot be read.
  return unlessUnreadable(search) ?? false;
}
