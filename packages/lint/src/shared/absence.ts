import { join } from 'node:path';
import { type FileView, isInside, readText } from '@memfleet/files';
import { isGitIgnored } from '@memfleet/git';
import type { Fleet } from '@memfleet/model';

/** Why a file that is missing here may be no fault. */
export function whyItMayExistElsewhere({ files, root }: Fleet, path: string): string | undefined {
  if (!isInside(root, path)) return 'It is outside the repo, so other machines may have it.';
  if (/\{\{|<\w|\$\{?\w/.test(path.slice(root.length)))
    return 'It looks like a template that is still to be filled in.';
  if (isGitIgnored(files, root, path)) return 'git ignores it, so other clones may have it.';
  return isInSubmodule(files, root, path) ? 'It is in a submodule that may not be checked out.' : undefined;
}

function isInSubmodule(files: FileView, root: string, path: string): boolean {
  const submodules = [
    ...(readText(files, join(root, '.gitmodules')) ?? '').matchAll(/^\s*path\s*=\s*(.+)/gm),
  ];
  const dirs = submodules.map(([, dir = '']) => join(root, dir.trim()));
  return dirs.some((dir) => isInside(dir, path) && files.list(dir).length === 0);
}
