import { win32 } from 'node:path';
import { projectKey } from '../claude-code/index.ts';

/** On Windows, the client records a path as it was typed: with either slash, and in any case. */
export const isWindowsPath = (path: string): boolean => /^(?:[A-Za-z]:[\\/]|\\\\)/.test(path);

/** If a recorded path is inside `dir`, spells that part of it exactly as `dir`. Other paths are unchanged. */
export function respelled(recorded: string, dir: string): string {
  if (!isWindowsPath(dir)) return recorded;
  const path = win32.normalize(recorded);
  const rest = path.slice(dir.length);
  const isBelow = rest === '' || rest.startsWith('\\') || dir.endsWith('\\');
  return isBelow && path.slice(0, dir.length).toLowerCase() === dir.toLowerCase() ? dir + rest : recorded;
}

/** Whether a folder under `projects` may hold sessions from this directory, or from one below it. */
export function keyStartsWith(key: string, dir: string): boolean {
  const prefix = projectKey(dir).slice(0, 200);
  return isWindowsPath(dir) ? key.toLowerCase().startsWith(prefix.toLowerCase()) : key.startsWith(prefix);
}
