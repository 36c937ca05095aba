export { checkoutsOf, gitRootOf, projectDirOf } from './checkouts.ts';
export { isGitIgnored } from './ignored.ts';
export { inertGit, type Machine } from './inert-git.ts';
