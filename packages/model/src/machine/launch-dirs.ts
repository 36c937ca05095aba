import { isAbsolute, join, resolve } from 'node:path';
import {
  type FileView,
  groupBy,
  memoize,
  readJsonObject,
  recordOf,
  selfAndAncestors,
  unique,
  unlessUnreadable,
} from '@memfleet/base/files';
import { projectKey } from '../claude-code/index.ts';
import type { Environment } from '../environment.ts';
import { dirsWithKey } from '../ownership/default-stores.ts';
import { launchOf, promptHistory, transcriptsIn } from '../transcripts/index.ts';

/** A folder under the client's `projects`, and the directories that it may be named after, which may no longer exist. */
interface KeyFolder {
  key: string;
  dirs: string[];
}

/** Groups the directories and their ancestors by project key. A session in a subfolder uses an ancestor's store. */
const byKey = (dirs: string[]) =>
  groupBy(unique(dirs.filter(isAbsolute).flatMap((dir) => selfAndAncestors(resolve(dir)))), projectKey);

/** A key cannot be turned back into a path. So this asks the client's records, and searches the disk for what they lack. */
export function keyFoldersOf(files: FileView, { configDir, home, variables }: Environment): KeyFolder[] {
  const stateFile = join(variables.CLAUDE_CONFIG_DIR ? configDir : home, '.claude.json');
  const listed = Object.keys(recordOf(unlessUnreadable(() => readJsonObject(files, stateFile))?.projects));
  const inState = byKey(listed);
  const inHistory = memoize<void, Map<string, string[]>>(() => {
    const roster = { root: home, files, agents: [{ dir: home, configDir }] };
    return byKey([...(unlessUnreadable(() => promptHistory(roster))?.values() ?? [])].map(({ dir }) => dir));
  });
  const inTranscripts = (key: string) => {
    for (const { file } of transcriptsIn(files, configDir, key)) {
      const { dir } = launchOf(files, file);
      const found = dir && byKey([dir]).get(key);
      if (found) return found;
    }
    return undefined;
  };

  // A project that keeps its memory elsewhere has no folder once its transcripts have expired.
  const keys = unique([
    ...files.list(join(configDir, 'projects')).map(({ name }) => name),
    ...listed.filter(isAbsolute).map((dir) => projectKey(resolve(dir))),
  ]);
  return keys.map((key) => {
    const recorded = inState.get(key) ?? unlessUnreadable(() => inTranscripts(key)) ?? [];
    if (recorded.some((dir) => mayExist(files, dir))) return { key, dirs: recorded };
    const onDisk = dirsWithKey(files, key);
    const others = onDisk.length > 0 ? onDisk : recorded;
    return { key, dirs: others.length > 0 ? others : (inHistory().get(key) ?? []) };
  });
}

/** An unreadable directory is taken to exist. */
export const mayExist = (files: FileView, dir: string): boolean =>
  unlessUnreadable(() => files.stat(dir)?.kind === 'dir') ?? true;
