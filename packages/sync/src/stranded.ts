import { join } from 'node:path';
import { ANNOUNCED, type Journal, type JournalEntry } from '@memfleet/history/plan';
import { type Fleet, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { LEDGER_ADDED, MEMORY_MOVED } from '@memfleet/model/store';

export type Command = Journal & Pick<JournalEntry, 'status'>;

/**
 * Whether a command moved memories for settings that have since been reverted, as by `git checkout .` or a switch of
 * branch. The agents then read the old stores, so other machines must not be told that those memories were deleted.
 */
export function isStranded(fleet: Fleet, { status, operations = [] }: Command, all: Command[]): boolean {
  const isNamed = (dir: string) => storesOf(fleet).some((store) => store.dir === dir);
  const has = (wanted: string) => operations.some(({ kind }) => kind === wanted);
  // Undoing a split removes its copies, but nobody has decided to delete those memories.
  if (status === 'undone') return has(LEDGER_ADDED) && !has(MEMORY_MOVED);
  const isWaiting = (dir: string) => !isNamed(dir) && fleet.files.stat(join(dir, INDEX_NAME))?.size;
  // A later command may have moved them on, to a store that is not named either.
  const wasPassedOn = (dir: string) =>
    !isNamed(dir) &&
    all
      .flatMap((command) => (command.status === 'applied' && command.operations) || [])
      .some(
        ({ kind, path, details }) =>
          kind === MEMORY_MOVED && path === dir && details?.to && isWaiting(details.to),
      );
  return operations.some(
    ({ kind, path, details }) =>
      kind === ANNOUNCED && details?.effect === 'gives' && (isWaiting(path) || wasPassedOn(path)),
  );
}
