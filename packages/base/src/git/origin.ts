import { isAbsolute, resolve } from 'node:path';
import { truePath } from '../files/index.ts';
import { type GitHost, inertGit } from './inert-git.ts';

/** Where a checkout came from: `host/path` with no credentials, or a directory on this machine. */
export function originOf(machine: GitHost, dir: string): string | undefined {
  const url = inertGit(machine, dir)('remote', 'get-url', 'origin')
    ?.trim()
    .replace(/^file:\/\//, '');
  if (!url) return undefined;
  const remote = /^\w[\w+.-]*:\/\/(?:[^/]*@)?([^/:]+)[^/]*\/(.*)|^(?:[^/]*@)?([^/:]+):(.*)/.exec(url);
  if (isAbsolute(url) || !remote)
    return truePath(machine.files, resolve(dir, url.replace(/[/\\]\.git$/, '')));
  const path = (remote[2] ?? remote[4] ?? '').replace(/^\/+|(?:\.git)?\/*(?:\?.*)?$/g, '');
  return `${remote[1] ?? remote[3]}/${path}`.toLowerCase();
}
