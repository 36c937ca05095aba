import { canAsk } from '../terminal/prompt.ts';
import type { MigrateFlags } from './migrate-flags.ts';

export async function run(dir: string | undefined, flags: MigrateFlags): Promise<void> {
  if (wantsWizard(flags)) return (await import('./migrate-wizard.ts')).run(dir, flags);
  await (await import('./migrate-plain.ts')).run(dir, flags);
}

/** Not where a flag has already said what to do with the plan, or who owns what. */
function wantsWizard({ wizard, yes, dryRun, diff, assign, plan, planOut, format }: MigrateFlags): boolean {
  const canDraw = canAsk() && process.stdout.isTTY && process.env.TERM !== 'dumb';
  return (
    canDraw && wizard !== false && format === 'text' && !(yes || dryRun || diff || assign || plan || planOut)
  );
}
