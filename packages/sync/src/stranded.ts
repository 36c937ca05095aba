import { join } from 'node:path';
import { ANNOUNCED, type Journal, type JournalEntry } from '@memfleet/history/plan';
import { type Fleet, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { LEDGER_ADDED, MEMORY_MOVED } from '@memfleet/model/store';

/**
 * Whether a command moved memories for settings that are not the present ones, as after `git checkout .` or on another
 * branch. Its agents then look where the memories were, so other machines must not be told that they are deleted.
 */
export function isStranded(
  fleet: Fleet,
  { status, operations = [] }: Journal & Pick<JournalEntry, 'status'>,
): boolean {
  const isNamed = (dir: string) => storesOf(fleet).some((store) => store.dir === dir);
  const has = (wanted: string) => operations.some(({ kind }) => kind === wanted);
  // An undone split has taken its copies back, and nobody has decided that they are to go.
  if (status === 'undone') return has(LEDGER_ADDED) && !has(MEMORY_MOVED);
  return operations.some(
    ({ kind, path, details }) =>
      kind === ANNOUNCED &&
      details?.effect === 'gives' &&
      !isNamed(path) &&
      fleet.files.stat(join(path, INDEX_NAME))?.size,
  );
}
