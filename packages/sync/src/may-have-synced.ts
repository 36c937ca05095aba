import { join } from 'node:path';
import { MemfleetError } from '@memfleet/files';
import type { Fleet } from '@memfleet/model';

/** Finding the fleet's own directory takes a hash, which lint and the guard can do without on a machine with no sync. */
export function mayHaveSynced({
  files,
  environment: { stateDir },
}: Pick<Fleet, 'files' | 'environment'>): boolean {
  try {
    return files.list(stateDir).some(({ name }) => files.stat(join(stateDir, name, 'sync')));
  } catch (error) {
    // A container may give its user the home of another.
    if (error instanceof MemfleetError) return false;
    throw error;
  }
}
