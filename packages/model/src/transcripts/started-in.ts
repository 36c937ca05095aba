import { join } from 'node:path';
import { type FileView, isInside } from '@memfleet/base/files';
import { projectKey } from '../claude-code/index.ts';
import { promptHistory } from './attribution.ts';
import type { Launcher, Roster } from './roster.ts';
import { launchOf, type Transcript, transcriptsIn } from './sessions.ts';

/** The ids of the sessions that were started in or below a directory of another project. */
export function sessionsStartedIn(roster: Roster, { configDir, dir }: Launcher): Set<string> {
  const { files } = roster;
  const launches = files
    .list(join(configDir, 'projects'))
    .filter(({ name }) => name.startsWith(projectKey(dir).slice(0, 200)))
    .flatMap(({ name }) => transcriptsIn(files, configDir, name))
    .map(({ sessionId, file }) => [sessionId, launchOf(files, file)] as const);
  return new Set(
    [...launches, ...promptHistory(roster)].flatMap(([id, launch]) =>
      launch.dir && isInside(dir, launch.dir) ? id : [],
    ),
  );
}

/** The sessions, of any project, whose launch dir is gone or is one that the caller wants too. */
export function sessionsOfLostDirs(
  files: FileView,
  configDir: string,
  isWanted = (_dir: string) => false,
): (Transcript & { dir: string })[] {
  return files.list(join(configDir, 'projects')).flatMap(({ name }) => {
    const transcripts = transcriptsIn(files, configDir, name);
    const dir = transcripts[0] && launchOf(files, transcripts[0].file).dir;
    return dir && (isWanted(dir) || !files.stat(dir)) ? transcripts.map((one) => ({ ...one, dir })) : [];
  });
}
