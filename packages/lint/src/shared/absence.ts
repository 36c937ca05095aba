import { join } from 'node:path';
import { type FileView, isInside, memoizeWeakly, readText } from '@memfleet/base/files';
import { ignoredAmong } from '@memfleet/base/git';
import { contextOf, type Fleet } from '@memfleet/model';
import { deadPointersOf } from './pointers.ts';

/** A reason why a file that is missing here may still exist elsewhere, if there is any. */
export function whyItMayExistElsewhere(fleet: Fleet, path: string): string | undefined {
  const { files, root } = fleet;
  if (!isInside(root, path)) return 'It is outside the repo, so other machines may have it.';
  if (/\{\{|<\w|\$\{?\w/.test(path.slice(root.length)))
    return 'It looks like a template that is still to be filled in.';
  askAboutAllMissing(fleet);
  if (ignoredAmong(fleet, [path]).has(path)) return 'git ignores it, so other clones may have it.';
  return isInSubmodule(files, root, path) ? 'It is in a submodule that may not be checked out.' : undefined;
}

/** git's answers are cached, so asking about all missing files at once saves a run of git for each. */
const askAboutAllMissing = memoizeWeakly((fleet: Fleet) => {
  const missing = fleet.selected.flatMap((agent) => {
    const context = contextOf(fleet, agent);
    const named = [
      ...context.instructions.filter(({ skipped }) => skipped === 'missing'),
      ...deadPointersOf(context),
    ];
    return [...named.map(({ path }) => path), ...context.hooks.flatMap(({ run }) => run?.missing ?? [])];
  });
  ignoredAmong(fleet, missing);
});

function isInSubmodule(files: FileView, root: string, path: string): boolean {
  const submodules = [
    ...(readText(files, join(root, '.gitmodules')) ?? '').matchAll(/^\s*path\s*=\s*(.+)/gm),
  ];
  const dirs = submodules.map(([, dir = '']) => join(root, dir.trim()));
  return dirs.some((dir) => isInside(dir, path) && files.list(dir).length === 0);
}
