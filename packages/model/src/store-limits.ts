import { assertWithin, type FileView, pathIn, sumOf } from '@memfleet/files';

/** Refuses a store before any of its files is read. `names` are their `/`-separated paths in it. */
export function assertStoreWithinLimits(files: FileView, dir: string, names: string[]): void {
  assertWithin('storeFiles', names.length, dir);
  for (const name of names) assertWithin('storeDepth', name.split('/').length - 1, dir);
  assertWithin(
    'storeBytes',
    sumOf(names, (name) => files.stat(pathIn(dir, ...name.split('/')))?.size ?? 0),
    dir,
  );
}
