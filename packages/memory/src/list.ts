import { join } from 'node:path';
import { readText } from '@memfleet/base/files';
import { type Fleet, type FleetStore, foldOptionsFor, readIndex } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { capIndex, shareOfCap } from '@memfleet/model/store';
import { describerFor, indexBlocks, type MemoryInfo } from './describe.ts';
import { chosenStores, foldersOf, memoriesAt, type StoreChoice } from './stores.ts';

export interface StoreInfo extends Pick<FleetStore, 'name' | 'kind' | 'dir' | 'owners'> {
  /** How its index arrives, if it does. */
  via: 'client' | 'hook' | null;
  lines: number;
  chars: number;
  /** How full the index is, by lines or by chars, whichever is fuller. 1 is the cap. */
  fullness: number;
  /** `tidy` would fold it. */
  isFull: boolean;
}

export interface MemoryList {
  stores: StoreInfo[];
  memories: MemoryInfo[];
}

export function storeInfoOf(fleet: Fleet, store: FleetStore): StoreInfo {
  const { name, kind, dir, owners } = store;
  const [block] = store.via ? [] : indexBlocks(fleet, store);
  const via = store.via ?? (block ? (block.hook ? 'hook' : 'client') : null);
  const { from, loadsRaw } = foldOptionsFor(fleet, store);
  const index = loadsRaw
    ? capIndex(readText(fleet.files, join(dir, INDEX_NAME))?.trim() ?? '')
    : readIndex(fleet, dir);
  const [lines, chars] = index?.text ? [index.lines, index.countedChars] : [0, 0];
  const fullness = shareOfCap({ lines, countedChars: chars });
  return { name, kind, dir, owners, via, lines, chars, fullness, isFull: fullness >= from };
}

/** Every memory of every store, and how full each index is. */
export function listMemories(fleet: Fleet, options: StoreChoice = {}): MemoryList {
  const stores = chosenStores(fleet, options);
  return {
    stores: stores.map((store) => storeInfoOf(fleet, store)),
    memories: stores.flatMap((store) =>
      foldersOf(fleet, store)
        .flatMap((dir) => memoriesAt(fleet, dir))
        .map(describerFor(fleet, store)),
    ),
  };
}
