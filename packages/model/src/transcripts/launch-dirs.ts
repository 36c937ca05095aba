import { type FileView, isInside, pathIn } from '@memfleet/base/files';
import { projectKey } from '../claude-code/index.ts';
import type { Launcher, Roster } from './roster.ts';
import { launchOf, type Transcript, transcriptsBelow, transcriptsIn } from './sessions.ts';
import { keyStartsWith, respelled } from './spelling.ts';

/** The launch dirs of past sessions at or below `dir`. Those in `known` are skipped without reading a transcript. */
export function launchDirsBelow(files: FileView, { configDir, dir }: Launcher, known: string[]): string[] {
  const knownKeys = new Set(known.map(projectKey));
  return files
    .list(pathIn(configDir, 'projects'))
    .filter(({ name }) => keyStartsWith(name, dir) && !knownKeys.has(name))
    .flatMap(({ name }) => {
      // A project key cannot be turned back into a path, so a transcript's first `cwd` is used. It must match the key,
      // since the agent may have changed directory.
      for (const { file } of transcriptsIn(files, configDir, name)) {
        const started = launchOf(files, file).dir;
        if (!started || projectKey(started).toLowerCase() !== name.toLowerCase()) continue;
        const launchDir = respelled(started, dir);
        return isInside(dir, launchDir) && !known.includes(launchDir) ? launchDir : [];
      }
      return [];
    });
}

const lastWriteOf = (files: FileView, transcripts: Transcript[]) =>
  transcripts.reduce((last, { file }) => Math.max(last, files.stat(file)?.mtimeMs ?? 0), 0);

/** When a session that was started in `dir` last wrote to its transcript. Zero if there is none. */
export const lastUseOf = (files: FileView, { configDir, dir }: Launcher): number =>
  lastWriteOf(files, transcriptsIn(files, configDir, projectKey(dir)));

/** Like `lastUseOf`, for the fleet's sessions in or below `root`. */
export const lastUseBelow = (fleet: Roster, root: string): number =>
  lastWriteOf(fleet.files, transcriptsBelow(fleet, [root]));
