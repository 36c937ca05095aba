import type { Line } from '@memfleet/views/text';
import type { ChangeFlags } from './flags.ts';
import { print } from './terminal/output.ts';
import { ask, canAsk, isYes } from './terminal/prompt.ts';

/** Whether to apply a plan that has been shown. Without a terminal, only `--yes` applies it. */
export async function confirm(flags: ChangeFlags, question: string, diff: () => Line[]): Promise<boolean> {
  if (flags.dryRun || flags.yes) return !flags.dryRun;
  if (!canAsk() || flags.format !== 'text') return false;
  for (;;) {
    const answer = await ask(`\n${question} (y/N, or d for the diff)`);
    if (answer !== 'd') return isYes(answer);
    print(diff());
  }
}

export const NOTHING_WRITTEN = 'Nothing was changed. Add --yes to apply this, or --diff to see every line.';
