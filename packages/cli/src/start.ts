// The bins are bundled as CommonJS, so that a lint never starts Node's loader of modules.
import { createRequire } from 'node:module';
import type { main } from './main.ts';

const ONLY_IN_MAIN = /^--(?:fix|all-projects|demo|explain)/;

/** Runs lint from its own bundle, unless the arguments ask for something that only the main one has. */
export const start: typeof main = async (args, only) => {
  if ((only ?? args[0]) !== 'lint' || args.some((arg) => ONLY_IN_MAIN.test(arg)))
    return (await import('#main')).main(args, only);
  const lint: typeof import('./lint-main.ts') = createRequire(import.meta.url)('#lint-main');
  return only ? lint.asOwnBin(args) : lint.asSubcommand(args);
};
