import { dirname, extname, isAbsolute, join, relative, sep } from 'node:path';

/** True for `dir` itself too. Both paths must be absolute and normalised. */
export function isInside(dir: string, path: string): boolean {
  return (
    path.startsWith(dir) && (path.length === dir.length || path[dir.length] === sep || dir.endsWith(sep))
  );
}

/** `join` for a normalised directory and plain names. Skipping the normalising saves a tenth of a large lint's time. */
export function pathIn(dir: string, ...names: string[]): string {
  let path = dir.endsWith(sep) ? dir.slice(0, -1) : dir;
  for (const name of names) path += sep + name;
  return path;
}

/** A relative path with `/` on every system, for files that are committed. */
export function portablePath(from: string, to: string): string {
  const isPlainlyBelow = to.startsWith(from + sep) && !/\.\.|[/\\]\.?(?:[/\\]|$)/.test(to.slice(from.length));
  return (isPlainlyBelow ? to.slice(from.length + 1) : relative(from, to)).replaceAll(sep, '/');
}

/** `dir` first, the file system's root last. */
export function selfAndAncestors(dir: string): string[] {
  const dirs = [dir];
  for (let parent = dirname(dir); parent !== dirs.at(-1); parent = dirname(parent)) dirs.push(parent);
  return dirs;
}

/** The first of `name.md`, `name-2.md`, `name-3.md`, … that is free. */
export function firstFreeName(path: string, isFree: (name: string) => boolean): string {
  const ext = extname(path);
  const stem = path.slice(0, path.length - ext.length);
  let name = path;
  for (let number = 2; !isFree(name); number++) name = `${stem}-${number}${ext}`;
  return name;
}

export function expandHome(path: string, home: string): string {
  return path === '~' || path.startsWith('~/') || path.startsWith(`~${sep}`)
    ? join(home, path.slice(1))
    : path;
}

export function abbreviateHome(path: string, home: string): string {
  return isAbsolute(path) && isInside(home, path) ? `~/${portablePath(home, path)}` : path;
}
