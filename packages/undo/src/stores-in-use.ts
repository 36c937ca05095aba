import { decode, type FileView, MemfleetError } from '@memfleet/files';
import { type Environment, keyOfStore, loadFleet, storeOf } from '@memfleet/model';
import type { Journal } from '@memfleet/plan';
import { STORE_GIVEN } from '@memfleet/store';

export interface UndoOptions {
  /** By default that of this process. */
  environment?: Environment;
  /** The number of the change to undo, as `readHistory` gives it. By default the user's newest. */
  id?: number;
  /** Undoes it although it is not in this checkout, or another checkout would lose or gain memories by it. */
  force?: boolean;
}

/** The stores that a fleet's agents have to themselves, read when first asked for. A broken config must not stop an undo. */
export function storesInUseAt(root: string, { environment }: UndoOptions): () => string[] {
  let stores: string[] | undefined;
  const read = () => {
    try {
      const fleet = loadFleet({ dir: root, environment });
      return fleet.agents
        .filter(({ isRoot }) => !isRoot)
        .map((agent) => storeOf(fleet, agent))
        .filter(
          (dir) =>
            !keyOfStore(dir) && !fleet.agents.some((agent) => agent.isRoot && storeOf(fleet, agent) === dir),
        );
    } catch (error) {
      if (error instanceof MemfleetError) return [];
      throw error;
    }
  };
  return () => {
    stores ??= read();
    return stores;
  };
}

const storeNamedIn = (bytes: Uint8Array | undefined) =>
  bytes && /"autoMemoryDirectory"\s*:\s*("(?:[^"\\]|\\.)*")/.exec(decode(bytes))?.[1];

/** The stores that a journal gave, and that the settings at its paths still name. */
export function storesNamedIn(disk: FileView, { operations = [], changes }: Journal): string[] {
  return operations.flatMap(({ kind, path, details }) => {
    if (kind !== STORE_GIVEN || !details?.store) return [];
    const given = storeNamedIn(changes.find((change) => change.path === path)?.after?.bytes);
    return given && given === storeNamedIn(disk.read(path)) ? details.store : [];
  });
}
