import { join } from 'node:path';
import { unlessUnreadable } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { matcherOf } from '@memfleet/slim';

/** Past this many files, a glob is taken to have a match. */
const MOST_FILES = 50_000;
const INSTALLED = /^(?:\.git|node_modules|\.?venv|target)$/;

/** The folders at the start of a glob that have no wildcard. */
export const stemOf = (glob: string) => glob.replace(/^\.?\//, '').replace(/(?:^|\/)[^/]*[*?[{\\].*/, '');

/** Looks first where the glob points, and stops at the first match. */
export function hasMatch({ files }: Fleet, base: string, glob: string, withExceptions = [glob]): boolean {
  const matches = matcherOf(withExceptions.join(','));
  const stem = stemOf(glob);
  if (stem.split('/').includes('..')) return false;
  if (stem && unlessUnreadable(() => files.stat(join(base, stem)))?.kind === 'file') return matches(stem);
  // With a slash in its middle, a glob matches only from the top.
  const isAnchored = stem !== '' && glob.replace(/\/\*\*$|\/$/, '').includes('/') && !glob.includes('{');
  const queue = isAnchored ? [stem] : [...new Set([stem, ''])];
  let count = 0;
  for (const dir of queue)
    for (const { name, kind } of unlessUnreadable(() => files.list(join(base, dir))) ?? []) {
      const path = dir ? `${dir}/${name}` : name;
      if (kind === 'dir' && !INSTALLED.test(name)) queue.push(path);
      else if (kind !== 'dir' && (++count > MOST_FILES || matches(path))) return true;
    }
  return false;
}
