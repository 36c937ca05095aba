// A memory that a command has forgotten is in that command's journal. Sync's commit names it too, so that other
// machines know that the deletion was deliberate.
import { join } from 'node:path';
import { memoize } from '@memfleet/base/files';
import { type JournalEntry, readJournal } from '@memfleet/history/plan';
import type { Fleet } from '@memfleet/model';
import { MEMORIES_FORGOTTEN, PATH_RENAMED } from '@memfleet/model/store';
import { changesBetween, treesInJournal } from '../changes.ts';
import type { Blobs } from '../git/blobs.ts';
import type { HistoryEvent } from './history.ts';

/** An event's key is its store's directory. */
export const forgottenIn = (journals: JournalEntry[], blobs: Blobs, read = readJournal): HistoryEvent[] =>
  journals
    .filter(({ status }) => status === 'applied')
    .map((entry) => read(entry))
    .flatMap(({ operations = [], changes, time }) =>
      operations
        .filter(({ kind }) => kind === MEMORIES_FORGOTTEN)
        .flatMap(({ path: dir }) =>
          changesBetween(...treesInJournal(changes, dir, blobs), blobs)
            .filter(({ change }) => change === 'went')
            .map((change) => ({
              ...change,
              key: dir,
              time: Date.parse(time),
              machine: undefined,
              wasForgotten: true,
            })),
        ),
    );

/** As `forgottenIn`, with each key following the later renames of its subagent. */
export function forgottenInStoresOfToday(
  { root }: Fleet,
  journals: JournalEntry[],
  blobs: Blobs,
): HistoryEvent[] {
  const read = memoize(readJournal);
  const renames = journals
    .flatMap((entry) => (entry.status === 'applied' ? read(entry) : []))
    .flatMap(({ operations = [], time }) =>
      operations.flatMap(({ kind, path: to, details }) =>
        kind === PATH_RENAMED ? { from: join(root, details?.from ?? ''), to, time: Date.parse(time) } : [],
      ),
    );
  return forgottenIn(journals, blobs, read).map((event) => ({
    ...event,
    key: renames.reduce(
      (dir, { from, to, time }) => (from === dir && time > event.time ? to : dir),
      event.key,
    ),
  }));
}
