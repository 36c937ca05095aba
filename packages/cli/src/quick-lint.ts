import { createRequire } from 'node:module';

const ONLY_IN_MAIN = /^--(?:fix|all-projects|demo|explain)/;

/** Lint's own bundle, unless the arguments ask for something that only the main one has. */
export const quickLintFor = (args: string[]): typeof import('./lint-main.ts') | undefined =>
  args.some((arg) => ONLY_IN_MAIN.test(arg)) ? undefined : createRequire(import.meta.url)('#lint-main');
