import { unlessUnreadable } from '@memfleet/base/files';
import { type Environment, type Fleet, loadFleet, storesOf } from '@memfleet/model';

export interface UndoOptions {
  /** Defaults to this process's environment. */
  environment?: Environment;
  /** The number of the change to undo, as `readHistory` gives it. By default the user's newest. */
  id?: number;
  /** Undoes the change even if it is not in this checkout, or if another checkout would lose or gain memories. */
  force?: boolean;
}

/** The fleet, or undefined if it cannot be loaded. A broken config must not stop an undo. */
export const fleetAt = (dir: string, { environment }: UndoOptions): Fleet | undefined =>
  unlessUnreadable(() => {
    const fleet = loadFleet({ dir, environment });
    storesOf(fleet);
    return fleet;
  });
