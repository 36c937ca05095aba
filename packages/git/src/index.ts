export { checkoutsOf, gitRootOf, projectDirOf } from './checkouts.ts';
export { GIT_UNAVAILABLE, ignoredAmong, leftOutOfClones, privateAmong } from './ignored.ts';
export { type GitHost, inertGit } from './inert-git.ts';
export { firstCommitOf, mayHaveCommit } from './lineage.ts';
export { findGit, trustedDirs } from './program.ts';
