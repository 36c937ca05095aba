import { explain } from '@memfleet/lint';
import { lintAll } from '../all-projects/lint.ts';
import { locate } from '../open-fleet.ts';
import { print, printJson } from '../terminal/output.ts';
import { offerFixes } from './lint-fix.ts';
import { type LintFlags, lintOne } from './lint-one.ts';

export async function run(dir: string | undefined, flags: LintFlags): Promise<void> {
  if (flags.allProjects) return lintAll(dir, flags);
  if (flags.explain !== undefined) {
    const text = explain(flags.explain);
    return flags.format === 'json' ? printJson({ rule: flags.explain, text }) : print(text.split('\n'));
  }
  await lintOne(await locate(dir, flags), flags, flags.fix ? offerFixes : undefined);
}
