import { basename, join } from 'node:path';
import { isFile } from '@memfleet/base/files';
import { type Fleet, kinshipWith, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { readLedger } from '@memfleet/model/store';

export const SHARED_NAME = '_shared';

/** The shared stores that an undo has taken from the agents. What was saved or corrected there goes back to its writer. */
export const unsharedStoresOf = (fleet: Fleet): string[] =>
  [...readLedger(fleet.files, fleet.environment.stateDir).sightings].flatMap(([dir, all]) => {
    const last = all.at(-1);
    const isUnshared =
      basename(dir).startsWith(SHARED_NAME) &&
      last?.isReleased &&
      kinshipWith(fleet, last.project) === 'same';
    return isUnshared &&
      isFile(fleet.files, join(dir, INDEX_NAME)) &&
      !storesOf(fleet).some((store) => store.dir === dir)
      ? dir
      : [];
  });
