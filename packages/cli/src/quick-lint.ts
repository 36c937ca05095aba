import { createRequire } from 'node:module';

/** Lint's own bundle, unless the arguments ask for something that only the main one has. */
export function quickLintFor(args: string[]): typeof import('./lint-main.ts') | undefined {
  if (args.includes('--fix') || args.includes('--all-projects')) return undefined;
  return createRequire(import.meta.url)('#lint-main');
}
