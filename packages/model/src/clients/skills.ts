import { basename, join } from 'node:path';
import type { DirEntry } from '@memfleet/base/files';
import type { Scope } from './view.ts';
import type { Walk } from './walk.ts';

export interface SkillFile {
  path: string;
  scope: Scope;
}

/** The client's skill folders in each of `dirs`. */
export const skillFoldersIn = ({ view }: Walk, scope: Scope, dirs: string[]): string[] =>
  dirs.flatMap((dir) => view.client.skillFolders[scope].map((folder) => join(dir, folder)));

export const skillFilesIn = (
  walk: Walk,
  scope: Scope,
  folders: string[],
  depth: number,
  enters?: (entry: DirEntry) => boolean,
): SkillFile[] =>
  folders
    .flatMap((folder) => walk.filesBelow(folder, depth, enters))
    .flatMap((path) => (basename(path) === 'SKILL.md' ? { path, scope } : []));

export const isVisible = ({ name }: DirEntry): boolean => !name.startsWith('.');

/** Records why the client skips a skill or a config. Gives `[]`, for use in `flatMap`. */
export function passOver(walk: Walk, file: string, cause: string): [] {
  walk.view.passedOver.push({ file, cause });
  return [];
}
