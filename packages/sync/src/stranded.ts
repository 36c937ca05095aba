import { join } from 'node:path';
import { unique } from '@memfleet/base/files';
import { ANNOUNCED, type Journal, type JournalEntry } from '@memfleet/history/plan';
import { type Fleet, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { LEDGER_ADDED, MEMORY_MOVED } from '@memfleet/model/store';

export type Command = Journal & Pick<JournalEntry, 'status'>;

const isNamed = (fleet: Fleet, dir: string) => storesOf(fleet).some((store) => store.dir === dir);

const isWaiting = (fleet: Fleet, dir: string) =>
  !isNamed(fleet, dir) && fleet.files.stat(join(dir, INDEX_NAME))?.size;

const givenBy = ({ operations = [] }: Command) =>
  operations.flatMap(({ kind, path, details }) =>
    kind === ANNOUNCED && details?.effect === 'gives' ? path : [],
  );

/** The stores that these commands have filled, and that no agent has. A backup can fill them again after an undo. */
export const waitingStores = (fleet: Fleet, all: Command[]): string[] =>
  unique(all.flatMap(givenBy)).filter((dir) => isWaiting(fleet, dir));

/**
 * Whether a command moved memories for settings that have since been reverted, as by `git checkout .` or a switch of
 * branch. The agents then read the old stores, so other machines must not be told that those memories were deleted.
 */
export function isStranded(fleet: Fleet, command: Command, all: Command[]): boolean {
  const { status, operations = [] } = command;
  const has = (wanted: string) => operations.some(({ kind }) => kind === wanted);
  // Undoing a split removes its copies, but nobody has decided to delete those memories.
  if (status === 'undone') return has(LEDGER_ADDED) && !has(MEMORY_MOVED);
  // A later command may have moved them on, to a store that is not named either.
  const wasPassedOn = (dir: string) =>
    !isNamed(fleet, dir) &&
    all
      .flatMap((one) => (one.status === 'applied' && one.operations) || [])
      .some(
        ({ kind, path, details }) =>
          kind === MEMORY_MOVED && path === dir && details?.to && isWaiting(fleet, details.to),
      );
  return givenBy(command).some((dir) => isWaiting(fleet, dir) || wasPassedOn(dir));
}
