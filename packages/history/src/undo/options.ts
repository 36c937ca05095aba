import { unlessUnreadable } from '@memfleet/base/files';
import { type Environment, type Fleet, loadFleet, storesOf } from '@memfleet/model';

export interface UndoOptions {
  /** By default that of this process. */
  environment?: Environment;
  /** The number of the change to undo, as `readHistory` gives it. By default the user's newest. */
  id?: number;
  /** Undoes it although it is not in this checkout, or another checkout would lose or gain memories by it. */
  force?: boolean;
}

/** A broken config must not stop an undo. */
export const fleetAt = (dir: string, { environment }: UndoOptions): Fleet | undefined =>
  unlessUnreadable(() => {
    const fleet = loadFleet({ dir, environment });
    storesOf(fleet);
    return fleet;
  });
