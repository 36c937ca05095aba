import { isAbsolute } from 'node:path';
import { isInside, memoize, portablePath, truePath, unique } from '@memfleet/base/files';
import { contextOf, type Fleet, type FleetStore } from '@memfleet/model';
import { Sessions, textsSeenIn } from '@memfleet/model/transcripts';
import { changesBetween } from '../changes.ts';
import type { Blobs } from '../git/blobs.ts';
import { canTravel, EMPTY, type StoreTree } from '../git/trees.ts';
import type { HistoryEvent } from './history.ts';

/** Each version of a memory that a transcript holds, as an event of the history. An event's key is its store's directory. */
export function eventsInTranscripts(fleet: Fleet, stores: FleetStore[], blobs: Blobs): HistoryEvent[] {
  const { files } = fleet;
  // A transcript has the path that the client gave the model, which may lead through a link.
  const named = fleet.agents
    .map((agent) => contextOf(fleet, agent))
    .flatMap(({ memory, definitions }) => [
      memory.dir,
      ...definitions.flatMap(({ memoryDir }) => memoryDir ?? []),
    ]);
  const dirs = stores.map(({ dir }) => dir);
  const spellings = unique([...dirs, ...named.filter((dir) => dirs.includes(truePath(files, dir)))]);
  const spellingOf = memoize((path: string) =>
    spellings.find((dir) => isAbsolute(path) && isInside(dir, path)),
  );
  const last = new Map<string, StoreTree>();
  return textsSeenIn(files, new Sessions(fleet).all(), spellings).flatMap(({ path, time, text }) => {
    const spelling = spellingOf(path);
    const name = spelling && portablePath(spelling, path);
    if (!spelling || !name || !canTravel(name)) return [];
    const [before, after] = [last.get(path) ?? EMPTY, new Map([[name, blobs.add(text)]])];
    last.set(path, after);
    return changesBetween(before, after, blobs).map((change) => ({
      ...change,
      key: truePath(files, spelling),
      time,
      machine: undefined,
    }));
  });
}
