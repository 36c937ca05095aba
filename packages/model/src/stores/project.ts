import { isAbsolute } from 'node:path';
import { isDir, isSameDir, memoize, memoizeWeakly } from '@memfleet/files';
import { firstCommitOf, mayHaveCommit, originOf, projectDirOf } from '@memfleet/git';
import type { Project } from '@memfleet/store';
import type { Fleet } from '../fleet/types.ts';
import { mainRootOf } from './identity.ts';

/** Every agent's store asks the same questions, and each starts git. */
const gitOf = memoizeWeakly((fleet: Fleet) => ({
  originAt: memoize((dir: string) => originOf(fleet, dir)),
  firstCommitAt: memoize((dir: string) => firstCommitOf(fleet, dir)),
  mayHave: memoize((commit: string) => mayHaveCommit(fleet, fleet.root, commit)),
}));

export const projectOf = (fleet: Fleet): Project => ({
  commit: gitOf(fleet).firstCommitAt(fleet.root),
  origin: gitOf(fleet).originAt(fleet.root),
  checkout: mainRootOf(fleet),
});

/** The host is left out, since an ssh alias or a mirror gives one repo several. */
const repoOf = (origin: string) => (isAbsolute(origin) ? origin : origin.replace(/^[^/]*\//, ''));

/**
 * Whether a recorded project is this one. Clones of one origin are, and so is a repo that has moved. Projects that were
 * made from one template have the same first commit, and differ only in their origins.
 */
export function kinshipWith(fleet: Fleet, recorded: Project): 'same' | 'other' | 'unsure' {
  const { files } = fleet;
  const { originAt, firstCommitAt, mayHave } = gitOf(fleet);
  const isHere = isSameDir(files, recorded.checkout, mainRootOf(fleet));
  const isElsewhere = !isHere && isDir(files, recorded.checkout);
  const commit = recorded.commit ?? (isElsewhere ? firstCommitAt(recorded.checkout) : undefined);
  const ours = originAt(fleet.root);
  const theirs = [recorded.origin ?? [], (isElsewhere && originAt(recorded.checkout)) || []].flat();
  if (ours && theirs.includes(ours)) return 'same';

  const differs = isElsewhere ? 'other' : 'unsure';
  // With no commit, nothing ties another directory to this one.
  if (commit ? !mayHave(commit) : isElsewhere) return differs;
  const isCloneOfTheirs = ours === projectDirOf(files, recorded.checkout);
  const isTheirOrigin = theirs.includes(projectDirOf(files, fleet.root));
  if (isCloneOfTheirs || isTheirOrigin || (ours && theirs.map(repoOf).includes(repoOf(ours)))) return 'same';
  // A repo gets its first origin when it is pushed.
  return theirs.length === 0 && !(isElsewhere && ours) ? 'same' : differs;
}
