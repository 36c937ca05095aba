import { dirname } from 'node:path';
import { gitRootOf, isTracked, privateAmong } from '@memfleet/base/git';
import type { Fleet } from '@memfleet/model';

/** The files in the repo's directory whose text must not enter a committed file, each with the reason. */
export function notToCopy(fleet: Fleet, paths: string[]): Map<string, string> {
  const { files, root } = fleet;
  const reasons = privateAmong(fleet, paths);
  const othersCanRead = (path: string) => ((files.stat(path)?.mode ?? 0o644) & 0o044) !== 0;
  for (const path of paths.filter((one) => !reasons.has(one))) {
    if (gitRootOf(files, dirname(path)) !== gitRootOf(files, root))
      reasons.set(path, 'it is in another repo');
    else if (!othersCanRead(path) && othersCanRead(root) && !isTracked(fleet, path))
      reasons.set(path, 'only you can read it');
  }
  return reasons;
}
