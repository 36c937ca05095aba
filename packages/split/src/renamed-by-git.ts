// git guesses a rename from alike files. So its answer leads to a question or to a copy, and never decides an owner.
import { dirname, join } from 'node:path';
import { isDir, memoize, memoizeWeakly, unique } from '@memfleet/base/files';
import { pastOf } from '@memfleet/base/git';
import type { Agent, Fleet } from '@memfleet/model';
import { Sessions } from '@memfleet/model/transcripts';

const newDirOf = memoizeWeakly((fleet: Fleet) =>
  memoize((dir: string) => {
    const newPathOf = (path: string) =>
      fleet.files.stat(path) ? undefined : pastOf(fleet, [path]).departureOf(path)?.to;
    if (!isDir(fleet.files, dir)) return newPathOf(dir);
    // A merge leaves the settings in the old directory if only the other side has renamed the agent.
    const instructions = newPathOf(join(dir, 'CLAUDE.md'));
    return instructions && dirname(instructions);
  }),
);

/** Whether git shows the directory at that place as renamed to this agent's. */
export const hasComeFrom = (fleet: Fleet, agent: Agent, place: string): boolean =>
  newDirOf(fleet)(join(fleet.root, place)) === agent.dir;

const newDirsOfSessions = memoizeWeakly((fleet: Fleet) =>
  unique(new Sessions(fleet).unattributedDirs()).map(newDirOf(fleet)),
);

/** Whether git shows a directory that has had sessions as renamed to this agent's. */
export const wasRenamedByGit = (fleet: Fleet, agent: Agent): boolean =>
  newDirsOfSessions(fleet).includes(agent.dir);
