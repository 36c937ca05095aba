import { MemfleetError } from '@memfleet/base/files';
import type { Fleet, FleetStore } from '@memfleet/model';
import { captionOf, contextOver, type Located, UNSORTED_FOLDER } from '@memfleet/model/store';
import { matcherFor } from '@memfleet/split';
import { describerFor, type MemoryInfo } from './describe.ts';
import { foldersOf, isMemory, memoriesAt } from './stores.ts';

/** A glob, or memories as `list` and `search` give them. */
export type Selection = string | readonly Pick<MemoryInfo, 'store' | 'id'>[];

/** The chosen memories of one directory. */
export interface Match {
  store: FleetStore;
  dir: string;
  /** Whether a memory is one of the chosen. It does not go by position, so it still works after an edit. */
  includes(located: Located): boolean;
  memories: MemoryInfo[];
}

/** A glob is also tried on the words of an entry's link, and on the headings over it. */
function testFor(selection: Selection, store: FleetStore, dir: string): Match['includes'] {
  const idOf = ({ memory }: Located) => (dir === store.dir ? memory.id : `${UNSORTED_FOLDER}/${memory.id}`);
  if (typeof selection !== 'string') {
    const ids = new Set(selection.filter((one) => one.store === store.name).map(({ id }) => id));
    return (located) => ids.has(idOf(located));
  }
  if (!selection)
    throw new MemfleetError('the glob is empty', { code: 'usage', nextStep: "Give '*' for all." });
  const matches = matcherFor(selection);
  return (located) => {
    const { entries } = located.memory;
    const headings = entries.flatMap(({ passage }) => contextOver(located.store, passage));
    return (
      isMemory(located) &&
      (selection === idOf(located) ||
        matches(located.memory, ...entries.map(captionOf), ...headings.map(({ text }) => text)))
    );
  };
}

export const matchesIn = (fleet: Fleet, stores: FleetStore[], selection: Selection): Match[] =>
  stores.flatMap((store) =>
    foldersOf(fleet, store).flatMap((dir) => {
      const includes = testFor(selection, store, dir);
      const memories = memoriesAt(fleet, dir).filter(includes).map(describerFor(fleet, store));
      return memories.length > 0 ? [{ store, dir, includes, memories }] : [];
    }),
  );

export const noMatch = (selection: Selection): MemfleetError =>
  new MemfleetError(typeof selection === 'string' ? `no memory matches "${selection}"` : 'no such memory', {
    code: 'not-found',
    nextStep:
      "A glob is tried on a file's name, an entry's words and its heading, as in '*deploy*'. `memfleet memory list` shows them.",
  });
