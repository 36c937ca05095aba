import { pathIn } from './paths.ts';

export type EntryKind = 'file' | 'dir' | 'link' | 'other';

export interface Stat {
  kind: Exclude<EntryKind, 'link'>;
  size: number;
  mode: number;
  mtimeMs: number;
  /** The creation time, which a rename keeps and a copy does not. Zero if the file system does not record it. */
  birthtimeMs?: number;
  inode?: number;
  device?: number;
  /** The owner's user id. */
  owner?: number;
}

export interface DirEntry {
  name: string;
  kind: EntryKind;
}

/** A read-only file system. Paths are absolute. What is absent is undefined; what is unreadable throws. */
export interface FileView {
  /** Set in a view of planned changes: the real disk, which is what git and other programs see. */
  readonly disk?: FileView;
  /** Follows links. */
  stat(path: string): Stat | undefined;
  /** The `kind` of `stat`, where a view can tell that with less work. */
  kindOf?(path: string): Stat['kind'] | undefined;
  isLink(path: string): boolean;
  /** Resolves links as far as the path exists, and keeps the rest. */
  realPath(path: string): string;
  /** Regular files only. The same array is returned for as long as the content is the same. */
  read(path: string): Uint8Array | undefined;
  /**
   * The text of a small regular file, or undefined for a large one. Nothing is cached, which is quicker for thousands
   * of files that are read once.
   */
  skim?(path: string): string | undefined;
  /** For files too large to hold in memory. A chunk is valid only until the next chunk is read. */
  chunks(path: string, chunkSize: number): Iterable<Uint8Array>;
  /** Sorted by name. */
  list(dir: string): DirEntry[];
}

export const diskOf = (files: FileView): FileView => files.disk ?? files;

const kindAt = (files: FileView, path: string) =>
  files.kindOf ? files.kindOf(path) : files.stat(path)?.kind;

export const isFile = (files: FileView, path: string): boolean => kindAt(files, path) === 'file';
export const isDir = (files: FileView, path: string): boolean => kindAt(files, path) === 'dir';

export const byName = (a: { name: string }, b: { name: string }): number =>
  a.name < b.name ? -1 : Number(a.name > b.name);

/** Everything below `dir` that is not a directory, named by its `/`-separated path. Follows no link. */
export function listBelow(files: FileView, dir: string, enter = (_name: string) => true): DirEntry[] {
  return files.list(dir).flatMap((entry) => {
    if (entry.kind !== 'dir') return [entry];
    if (!enter(entry.name)) return [];
    return listBelow(files, pathIn(dir, entry.name), enter).map(({ name, kind }) => ({
      name: `${entry.name}/${name}`,
      kind,
    }));
  });
}
