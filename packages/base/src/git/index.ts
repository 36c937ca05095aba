export {
  checkoutIdOf,
  checkoutsOf,
  familyOf,
  gitDirOf,
  gitRootOf,
  ID_NAME,
  idIn,
  projectDirOf,
} from './checkouts.ts';
export {
  GIT_UNAVAILABLE,
  ignoredAmong,
  isTracked,
  leftOutOfClones,
  OVERLOOKED,
  privateAmong,
  type Repo,
} from './ignored.ts';
export { inertGit } from './inert-git.ts';
export { firstCommitOf, isShallow, mayHaveCommit } from './lineage.ts';
export { cameAlone, wasDroppedByMerge } from './merges.ts';
export { dirsMovedWithin } from './moved-dirs.ts';
export { originOf } from './origin.ts';
export { pastLinesOf } from './past-lines.ts';
export {
  changedLinesOf,
  type Departure,
  MOST_COMMITS,
  type Past,
  pastOf,
  renamesOfFiles,
  textInCommit,
} from './past-paths.ts';
export { findGit, trustedDirs } from './program.ts';
export { STATUS } from './status.ts';
