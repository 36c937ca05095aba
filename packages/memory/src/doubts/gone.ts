import { join, sep } from 'node:path';
import { groupBy, isDir, portablePath, unique } from '@memfleet/base/files';
import { pastOf } from '@memfleet/base/git';
import {
  isExcused,
  type MissingPath,
  memorySource,
  missingPathsIn,
  type StalePath,
  staleAmong,
  wordsFor,
} from '@memfleet/instructions';
import { type Fleet, showPath } from '@memfleet/model';
import type { Note } from './statements.ts';

/** For each entry, the missing repo files that it or its topic file names, with what became of each. */
export function goneFilesIn(fleet: Fleet, notes: Note[]): Map<Note, string[]> {
  const noteOf = new Map(
    notes.map((note) => {
      const text = `${note.context}\n\n${note.prose}\n\n#  \n\n${note.fileText}`;
      return [memorySource(fleet, note.store, note.path, text), note];
    }),
  );
  const missing = [...noteOf.keys()].flatMap((source) => missingPathsIn(fleet, source));
  const past = pastOf(
    fleet,
    missing.flatMap(({ readings }) => readings.map(({ target }) => target)),
  );
  // A path that git never tracked still counts, since its branch may be gone. If its first folder is missing too, it is
  // in another project.
  const isSuspect = ({ mention: { path } }: MissingPath) =>
    /^\w.*\/.*\.[a-z]\w{0,6}$/.test(path) &&
    isDir(fleet.files, join(fleet.root, path.split('/')[0] as string));

  const gone = new Map<Note, string[]>();
  for (const [source, own] of groupBy(staleAmong(fleet, missing, past, isSuspect), (one) => one.source)) {
    const named = [...groupBy(own, ({ target }) => target).values()]
      .filter(
        (uses) =>
          !uses.some(({ mention, departure }) =>
            isExcused(source, mention, departure?.to && portablePath(fleet.root, departure.to)),
          ),
      )
      .map(([first]) => described(fleet, first as StalePath));
    if (named.length > 0) gone.set(noteOf.get(source) as Note, unique(named));
  }
  return gone;
}

function described(fleet: Fleet, { mention: { path }, departure, namesakes }: StalePath): string {
  if (departure) return `${path} (${wordsFor(fleet, departure)})`;
  const inSameFolder = (other: string) => other.split(sep).at(-2) === path.split('/').at(-2);
  const [likelyPath, another] = namesakes.length > 1 ? namesakes.filter(inSameFolder) : namesakes;
  return likelyPath && !another ? `${path} (perhaps moved to ${showPath(fleet, likelyPath)})` : path;
}
