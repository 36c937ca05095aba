import { dirname, isAbsolute } from 'node:path';
import { isDir, isSameDir, sha256 } from '@memfleet/base/files';
import {
  checkoutIdOf,
  familyOf,
  firstCommitOf,
  mayHaveCommit,
  originOf,
  projectDirOf,
} from '@memfleet/base/git';
import type { Fleet } from '../fleet/types.ts';
import type { Project } from '../store/index.ts';
import { mainRootOf } from './identity.ts';

export const projectOf = (fleet: Fleet): Project => ({
  commit: firstCommitOf(fleet, fleet.root),
  origin: originOf(fleet, fleet.root),
  checkout: mainRootOf(fleet),
});

/** The host is left out, since an ssh alias or a mirror gives one repo several. */
const repoOf = (origin: string) => (isAbsolute(origin) ? origin : origin.replace(/^[^/]*\//, ''));

/**
 * Whether a recorded project is this project. Clones of one origin count as the same project, as does a repo that has
 * moved. Projects made from one template have the same first commit, and differ only in their origins.
 */
export function kinshipWith(fleet: Fleet, recorded: Project): 'same' | 'other' | 'unsure' {
  const { files } = fleet;
  const isHere = isSameDir(files, recorded.checkout, mainRootOf(fleet));
  const isElsewhere = !isHere && isDir(files, recorded.checkout);
  const commit = recorded.commit ?? (isElsewhere ? firstCommitOf(fleet, recorded.checkout) : undefined);
  const ours = originOf(fleet, fleet.root);
  const theirs = [recorded.origin ?? [], (isElsewhere && originOf(fleet, recorded.checkout)) || []].flat();
  if (ours && theirs.includes(ours)) return 'same';

  const differs = isElsewhere ? 'other' : 'unsure';
  // With no commit, nothing ties another directory to this one.
  if (commit ? !mayHaveCommit(fleet, fleet.root, commit) : isElsewhere) return differs;
  const isCloneOfTheirs = ours === projectDirOf(files, recorded.checkout);
  const isTheirOrigin = theirs.includes(projectDirOf(files, fleet.root));
  if (isCloneOfTheirs || isTheirOrigin || (ours && theirs.map(repoOf).includes(repoOf(ours)))) return 'same';
  const isOtherCheckout =
    !isHere && recorded.id && familyOf(recorded.id) !== familyOf(checkoutIdOf(files, fleet.root));
  // A repo gets its first origin when it is pushed, so a record with no origin may still be this project's.
  const mayPredateOrigin = theirs.length === 0 && !(isElsewhere && ours);
  return mayPredateOrigin && !isOtherCheckout ? 'same' : differs;
}

const signFor = (origin: string) => sha256(repoOf(origin)).slice(0, 6);

/**
 * A short hash of the origin, which ends the name of this project's folder of stores. Settings carry that name to every
 * clone, so a project made from this project can tell, on any machine, that the stores are not its own. Empty if there
 * is no origin.
 */
export function signOf(fleet: Fleet): string {
  const origin = originOf(fleet, fleet.root);
  return origin ? signFor(origin) : '';
}

/** Whether the store's folder was named for another origin than this checkout's. */
export function hasOtherSign(fleet: Fleet, store: string): boolean {
  const sign = /-[0-9a-f]{8}([0-9a-f]{6})$/.exec(dirname(store))?.[1];
  if (!sign || sign === signOf(fleet)) return false;
  const origin = originOf(fleet, fleet.root);
  // With no origin and no commit, this is not a repo, or git cannot be run.
  if (!origin && !firstCommitOf(fleet, fleet.root)) return false;
  // A clone of a checkout on this machine belongs to that checkout's project.
  const upstream = origin && isAbsolute(origin) && isDir(fleet.files, origin) && originOf(fleet, origin);
  return !upstream || signFor(upstream) !== sign;
}
