import { MemfleetError } from '@memfleet/files';
import { type Environment, keyOfStore, loadFleet, storeOf } from '@memfleet/model';

export interface UndoOptions {
  /** By default that of this process. */
  environment?: Environment;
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
