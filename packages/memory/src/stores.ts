import { join } from 'node:path';
import { isFile, listOf, MemfleetError, unique } from '@memfleet/base/files';
import { SPLIT_FIRST } from '@memfleet/history';
import { assertOnlyMemories, dispossessedOf, type Fleet, type FleetStore, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  isNote,
  isUnsortedCopy,
  isUnsortedLine,
  type Located,
  memoriesIn,
  readStore,
  SET_ASIDE_NAME,
  UNSORTED_FOLDER,
} from '@memfleet/model/store';

export interface StoreChoice {
  /** Only the stores of these agents or subagents, or `shared` or `team`. By default those of the selected agents. */
  stores?: readonly string[];
}

const isNamed = (store: FleetStore, name: string) => store.name === name || store.owners.includes(name);

export function unknownStore(fleet: Fleet, name: string): MemfleetError {
  return new MemfleetError(`no agent, and no subagent with a memory, is named "${name}"`, {
    code: 'unknown-name',
    nextStep: `Choose from ${listOf(unique(storesOf(fleet).flatMap((store) => [...store.owners, store.name])), 20)}.`,
  });
}

export function chosenStores(fleet: Fleet, { stores: names = [] }: StoreChoice): FleetStore[] {
  const all = storesOf(fleet);
  const unknown = names.find((name) => !all.some((store) => isNamed(store, name)));
  if (unknown !== undefined) throw unknownStore(fleet, unknown);
  const selected = new Set(fleet.selected);
  return all
    .filter((store) =>
      names.length > 0
        ? names.some((name) => isNamed(store, name))
        : store.agents.length === 0 || store.agents.some((agent) => selected.has(agent)),
    )
    .filter(({ dir }) => assertOnlyMemories(fleet, dir));
}

/** The store, and its folder of copies from a split if it has one. */
export function foldersOf({ files }: Fleet, { dir }: FleetStore): string[] {
  const unsorted = join(dir, UNSORTED_FOLDER);
  return isFile(files, join(unsorted, INDEX_NAME)) && !files.isLink(unsorted) ? [dir, unsorted] : [dir];
}

/** False for attachments, and for the lines and files that only lead to other memories. */
export const isMemory = ({ memory: { id, file, entries } }: Located): boolean =>
  id !== SET_ASIDE_NAME &&
  !isUnsortedCopy(id) &&
  !entries.some(({ text }) => isUnsortedLine(text)) &&
  (!file || entries.length > 0 || isNote(file));

export const memoriesAt = ({ files }: Pick<Fleet, 'files'>, dir: string): Located[] =>
  memoriesIn(readStore(files, dir)).filter(isMemory);

/** The next split may take such a store from the agent that names it, so nothing is put there until then. */
export function assertUncontested(fleet: Fleet, dir: string): void {
  const owner = dispossessedOf(fleet, dir);
  if (owner)
    throw new MemfleetError(`this store was ${owner.name}'s, and only a copy of that agent names it now`, {
      code: 'needs-answer',
      file: dir,
      nextStep: SPLIT_FIRST,
    });
}
