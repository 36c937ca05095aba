import { join } from 'node:path';
import { projectKey } from '@memfleet/client';
import { isInside } from '@memfleet/files';
import { promptHistory } from './attribution.ts';
import type { Launcher, Roster } from './roster.ts';
import { launchOf, transcriptsIn } from './sessions.ts';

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
