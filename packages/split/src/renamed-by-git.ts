// git guesses a rename from alike files. So its answer leads to a question or to a copy, and never decides an owner.
import { dirname, join } from 'node:path';
import { memoize, memoizeWeakly, unique } from '@memfleet/base/files';
import { dirsMovedWithin, pastOf, renamesOfFiles } from '@memfleet/base/git';
import type { Agent, Fleet } from '@memfleet/model';
import { readLedger } from '@memfleet/model/store';
import { Sessions } from '@memfleet/model/transcripts';

/**
 * The names that this agent had before `agent rename`, while it had no store. Other projects' renames match too, which
 * costs at most a question.
 */
export const formerNamesOf = ({ files, environment }: Fleet, { name }: Agent): string[] =>
  readLedger(files, environment.stateDir)
    .renamings.reduceRight((names, { from, to }) => (names.includes(to) ? names.concat(from) : names), [name])
    .slice(1);

const newDirOf = memoizeWeakly((fleet: Fleet) =>
  memoize((dir: string) => (fleet.files.stat(dir) ? undefined : pastOf(fleet, [dir]).departureOf(dir)?.to)),
);

const renamedInstructionsIn = memoizeWeakly((fleet: Fleet) => renamesOfFiles(fleet, 'CLAUDE.md'));

const movedDirsIn = memoizeWeakly((fleet: Fleet) => memoize((dir: string) => dirsMovedWithin(fleet, dir)));

/** The directories that a commit has moved whole to this agent's, and when that reached this checkout. */
export const takenOverBy = (fleet: Fleet, { dir, isRoot }: Agent): { dir: string; at: number }[] =>
  (isRoot ? [] : movedDirsIn(fleet)(dirname(dir))).flatMap(({ from, to, file }) =>
    to === dir ? { dir: from, at: fleet.files.stat(file)?.mtimeMs ?? 0 } : [],
  );

/**
 * Whether git shows `dir` as renamed to this agent's directory. The old one may still be there: a merge leaves the
 * settings in it if only the other side has renamed the agent, and a new agent may have taken it.
 */
function wasAt(fleet: Fleet, agent: Agent, dir: string): boolean {
  const dirs = [agent.dir, ...formerNamesOf(fleet, agent).map((name) => join(dirname(agent.dir), name))];
  const earlier = takenOverBy(fleet, agent).map((one) => one.dir);
  for (const { from, to } of renamedInstructionsIn(fleet))
    if ([dirs, earlier].some((known) => known.includes(dirname(to)))) earlier.push(dirname(from));
  return earlier.includes(dir) || dirs.some((one) => one === newDirOf(fleet)(dir));
}

export const hasComeFrom = (fleet: Fleet, agent: Agent, place: string): boolean =>
  wasAt(fleet, agent, join(fleet.root, place));

/** Whether git shows `dir` as this agent's former one, or may have discarded an `agent rename` that moved it there. */
export function mayHaveBeenAt(fleet: Fleet, agent: Agent, dir: string): boolean {
  const names = readLedger(fleet.files, fleet.environment.stateDir).renamings.reduce(
    (known, { from, to }) => (known.includes(from) ? known.concat(to) : known),
    [agent.name],
  );
  return names.slice(1).some((name) => join(dirname(agent.dir), name) === dir) || wasAt(fleet, agent, dir);
}

const dirsOfSessions = memoizeWeakly((fleet: Fleet) =>
  unique(new Sessions(fleet).unattributed().map(({ agent: dir }) => dir)),
);

/** Whether git shows a directory that has had sessions as renamed to this agent's. */
export const wasRenamedByGit = (fleet: Fleet, agent: Agent): boolean =>
  dirsOfSessions(fleet).some((dir) => wasAt(fleet, agent, dir));
