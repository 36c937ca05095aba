// A memory that a command has forgotten is in that command's journal. Sync's commit names it too, so that other
// machines know that the deletion was deliberate.
import { type JournalEntry, readJournal } from '@memfleet/history/plan';
import { MEMORIES_FORGOTTEN } from '@memfleet/model/store';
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
