import { lintAll } from '../all-projects/lint.ts';
import { offerFixes } from './lint-fix.ts';
import { type LintFlags, lintOne } from './lint-one.ts';

export const run = (dir: string | undefined, flags: LintFlags): Promise<void> =>
  flags.allProjects ? lintAll(dir, flags) : lintOne(dir, flags, flags.fix ? offerFixes : undefined);
