import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode, fileError, MemfleetError } from './errors.ts';
import { memoize } from './memoize.ts';
import { byName, type EntryKind, type FileView, type Stat } from './view.ts';

export const MAX_FILE_BYTES = 32 * 1024 * 1024;

const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE']);

/** The disk as it is when each path is first asked for. Make a new view to see later changes. */
export function diskView(): FileView {
  const stat = memoize((path: string): Stat | undefined => {
    const found = unlessAbsent(path, () => fs.statSync(path, { throwIfNoEntry: false }));
    if (!found) return undefined;
    const kind = found.isFile() ? 'file' : found.isDirectory() ? 'dir' : 'other';
    return { kind, size: found.size, mode: found.mode & 0o777, mtimeMs: found.mtimeMs };
  });

  const isLink = memoize(
    (path: string) =>
      unlessAbsent(path, () => fs.lstatSync(path, { throwIfNoEntry: false }))?.isSymbolicLink() ?? false,
  );

  const realPath: FileView['realPath'] = memoize((path: string) => {
    const parent = dirname(path);
    if (parent === path) return path;
    const target = isLink(path) ? unlessAbsent(path, () => fs.realpathSync(path)) : undefined;
    return target ?? join(realPath(parent), basename(path));
  });

  const read = memoize((path: string) => {
    const found = stat(path);
    if (found?.kind !== 'file') return undefined;
    if (found.size > MAX_FILE_BYTES) {
      throw new MemfleetError(`larger than the ${MAX_FILE_BYTES / 1024 / 1024} MiB that memfleet reads`, {
        file: path,
        nextStep: 'Move it elsewhere or make it smaller.',
      });
    }
    return unlessAbsent(path, () => fs.readFileSync(path));
  });

  const list = memoize((dir: string) => {
    if (stat(dir)?.kind !== 'dir') return [];
    const entries = unlessAbsent(dir, () => fs.readdirSync(dir, { withFileTypes: true })) ?? [];
    return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry) })).sort(byName);
  });

  function* chunks(path: string, chunkSize: number): Iterable<Uint8Array> {
    const found = stat(path);
    if (found?.kind !== 'file') return;
    const descriptor = unlessAbsent(path, () => fs.openSync(path, 'r'));
    if (descriptor === undefined) return;
    try {
      const buffer = Buffer.allocUnsafe(Math.min(chunkSize, found.size + 1));
      const next = () => unlessAbsent(path, () => fs.readSync(descriptor, buffer));
      for (let length = next(); length; length = next()) yield buffer.subarray(0, length);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  return { stat, isLink, realPath, read, list, chunks };
}

function kindOf(entry: fs.Dirent): EntryKind {
  if (entry.isSymbolicLink()) return 'link';
  if (entry.isDirectory()) return 'dir';
  return entry.isFile() ? 'file' : 'other';
}

function unlessAbsent<T>(path: string, ask: () => T): T | undefined {
  try {
    return ask();
  } catch (error) {
    if (ABSENT.has(errorCode(error) ?? '')) return undefined;
    throw fileError('read it', path, error);
  }
}
