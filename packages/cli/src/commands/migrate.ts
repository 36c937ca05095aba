import { canDraw } from '../terminal/prompt.ts';
import type { MigrateFlags } from './migrate-flags.ts';

export async function run(dir: string | undefined, flags: MigrateFlags): Promise<void> {
  if (wantsWizard(flags)) return (await import('./migrate-wizard.ts')).run(dir, flags);
  await (await import('./migrate-plain.ts')).run(dir, flags);
}

/** The wizard is skipped if a flag has already said what to do with the plan, or who owns which memory. */
function wantsWizard({ wizard, yes, dryRun, diff, assign, plan, planOut, format }: MigrateFlags): boolean {
  return (
    canDraw() &&
    wizard !== false &&
    format === 'text' &&
    !(yes || dryRun || diff || assign || plan || planOut)
  );
}
