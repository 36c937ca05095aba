import { join } from 'node:path';
import { MemfleetError } from '@memfleet/files';
import type { Fleet } from '@memfleet/model';

/**
 * Whether any fleet on this machine has synced. This is cheaper than finding this fleet's own directory, which takes a
 * hash.
 */
export function mayHaveSynced({
  files,
  environment: { stateDir },
}: Pick<Fleet, 'files' | 'environment'>): boolean {
  try {
    return files.list(stateDir).some(({ name }) => files.stat(join(stateDir, name, 'sync')));
  } catch (error) {
    // In a container, HOME may be another user's directory that cannot be read.
    if (error instanceof MemfleetError) return false;
    throw error;
  }
}
