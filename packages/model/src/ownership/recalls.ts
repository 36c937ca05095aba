import { join } from 'node:path';
import { memoizeWeakly, readJsonObject } from '@memfleet/base/files';
import type { Fleet } from '../fleet/types.ts';

/** Recall's caches, and its notes of what each session was given. All of it can be deleted at any time. */
export const recallDirIn = (stateDir: string): string => join(stateDir, 'recall');

export const SESSION_PREFIX = 'session-';

/** Names a memory by its file or, if it has none, by the first line of its entry. Folding changes neither. */
export const recallKeyOf = (dir: string, fileOrEntry: string): string =>
  `${dir}\n${fileOrEntry.trim().split(/\r?\n/, 1)[0]}`;

/** When each memory was last recalled. */
export const recallsIn = memoizeWeakly(({ files, environment }: Fleet): Map<unknown, number> => {
  const dir = recallDirIn(environment.stateDir);
  const recalls = files
    .list(dir)
    .filter(({ name }) => name.startsWith(SESSION_PREFIX))
    .flatMap(({ name }) => {
      const { given = [], earlier = [] } = readJsonObject(files, join(dir, name));
      return [earlier, given].flat().map((key) => [key, files.stat(join(dir, name))?.mtimeMs ?? 0] as const);
    });
  return new Map(recalls.sort(([, a], [, b]) => a - b));
});
