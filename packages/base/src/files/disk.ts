import fs from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { errorCode, fileError } from './errors.ts';
import { assertWithin } from './limits.ts';
import { memoize } from './memoize.ts';
import { pathIn } from './paths.ts';
import { readSmallText, sharingReader } from './sharing-reader.ts';
import { byName, type DirEntry, type EntryKind, type FileView, type Stat } from './view.ts';

/** A listing proves absence only for these names. File systems match others loosely, such as `é` or `a.`. */
const PLAIN_NAME = /^[\w.-]*\w$/;
const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE']);

const dirOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf(sep)));
const nameOf = (path: string) => path.slice(path.lastIndexOf(sep) + 1);

/** The disk as it is when each path is first asked for. Make a new view to see later changes. */
export function diskView({ limitsTotal = false } = {}): FileView {
  /** The entries of each directory listed so far. They show that a path is absent without a system call. */
  const listed = new Map<string, Map<string, DirEntry>>();
  const listedKind = (path: string) => {
    const name = nameOf(path);
    const entry = listed.get(dirOf(path))?.get(name.toLowerCase());
    return entry?.name === name ? entry.kind : undefined;
  };
  const isSurelyAbsent = (path: string): boolean => {
    const dir = dirOf(path);
    const siblings = listed.get(dir);
    if (!siblings) return dir !== '' && isSurelyAbsent(dir);
    const name = nameOf(path);
    return !siblings.has(name.toLowerCase()) && PLAIN_NAME.test(name);
  };

  const stat = memoize((path: string): Stat | undefined => {
    if (isSurelyAbsent(path)) return undefined;
    const found = unlessAbsent(path, () => fs.statSync(path, { throwIfNoEntry: false }));
    if (!found) return undefined;
    const kind = found.isFile() ? 'file' : found.isDirectory() ? 'dir' : 'other';
    const { size, mtimeMs, birthtimeMs, ino: inode, dev: device, uid: owner } = found;
    return { kind, size, mode: found.mode & 0o777, mtimeMs, birthtimeMs, inode, device, owner };
  });

  // Most paths that are asked for have been listed, which spares a system call.
  const kindOf = (path: string) => {
    const kind = listedKind(path);
    return kind === 'file' || kind === 'dir' ? kind : stat(path)?.kind;
  };

  const isLink = memoize((path: string) => {
    const kind = listedKind(path);
    if ((kind && kind !== 'link') || isSurelyAbsent(path)) return false;
    return unlessAbsent(path, () => fs.lstatSync(path, { throwIfNoEntry: false }))?.isSymbolicLink() ?? false;
  });

  const realPath: FileView['realPath'] = memoize((path: string) => {
    const parent = dirname(path);
    if (parent === path) return path;
    const target = isLink(path) ? unlessAbsent(path, () => fs.realpathSync(path)) : undefined;
    return target ?? pathIn(realPath(parent), basename(path));
  });

  const reader = sharingReader();
  const read = memoize((path: string) => {
    if (kindOf(path) !== 'file') return undefined;
    const bytes = unlessAbsent(path, () => reader.read(path));
    if (limitsTotal) assertWithin('readBytes', reader.bytesHeld, path);
    return bytes;
  });

  const list = memoize((dir: string) => {
    if (kindOf(dir) !== 'dir') return [];
    const entries = unlessAbsent(dir, () => fs.readdirSync(dir, { withFileTypes: true })) ?? [];
    const found = entries.map((entry) => ({ name: entry.name, kind: kindOfEntry(entry) })).sort(byName);
    const byLowerCase = new Map(found.map((entry) => [entry.name.toLowerCase(), entry]));
    // Two names that differ only by case are left to the file system.
    if (byLowerCase.size === found.length) listed.set(dir, byLowerCase);
    return found;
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

  const skim = (path: string) => unlessAbsent(path, () => readSmallText(path));

  return { stat, kindOf, isLink, realPath, read, skim, list, chunks };
}

function kindOfEntry(entry: fs.Dirent): EntryKind {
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
