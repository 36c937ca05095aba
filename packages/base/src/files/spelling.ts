import { basename, dirname } from 'node:path';
import { unlessUnreadable } from './errors.ts';
import { memoize, memoizeWeakly } from './memoize.ts';
import { pathIn } from './paths.ts';
import type { FileView } from './view.ts';

/** A name as it is compared by a disk that ignores case and Unicode form. */
export const foldName = (name: string): string => name.normalize().toLowerCase();

const otherCase = (name: string) => (name === name.toLowerCase() ? name.toUpperCase() : name.toLowerCase());

const spellers = memoizeWeakly((files: FileView) => {
  const spell: (path: string) => string = memoize((path: string) => {
    if (dirname(path) === path) return path.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
    const [parent, name] = [spell(dirname(path)), basename(path)];
    const isExact = /^[ -~]*$/.test(name) && !files.stat(pathIn(parent, otherCase(name)));
    return pathIn(parent, isExact ? name : nameOnDisk(files, parent, name));
  });
  return spell;
});

/** A path with its links resolved, and spelled as the disk has it. Two spellings of one directory give one result. */
export const truePath = (files: FileView, path: string): string => spellers(files)(files.realPath(path));

function nameOnDisk(files: FileView, dir: string, name: string): string {
  const listedName = () => {
    const alike = files.list(dir).filter((entry) => foldName(entry.name) === foldName(name));
    const isRespelled = alike.every((entry) => entry.name !== name) && files.stat(pathIn(dir, name));
    return isRespelled && alike[0]?.name;
  };
  // We may have permission to enter a directory, but not to list it.
  return unlessUnreadable(listedName) || name;
}

/** Also true for two mount points of the same directory. */
export function isSameDir(files: FileView, one: string, other: string): boolean {
  if (truePath(files, one) === truePath(files, other)) return true;
  const [a, b] = [files.stat(one), files.stat(other)];
  // An inode number alone is not exact on Windows, where it has more digits than a number holds.
  return (
    Boolean(a?.inode) && (['inode', 'device', 'birthtimeMs'] as const).every((key) => a?.[key] === b?.[key])
  );
}
