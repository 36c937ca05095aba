import { join } from 'node:path';
import { assertWithin, type FileView, sumOf } from '@memfleet/files';

/** Refuses a store before any of its files is read. `names` are their `/`-separated paths in it. */
export function assertStoreWithinLimits(files: FileView, dir: string, names: string[]): void {
  assertWithin('storeFiles', names.length, dir);
  for (const name of names) assertWithin('storeDepth', name.split('/').length - 1, dir);
  assertWithin(
    'storeBytes',
    sumOf(names, (name) => files.stat(join(dir, name))?.size ?? 0),
    dir,
  );
}
