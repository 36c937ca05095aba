import { planSplit, type SplitOptions } from '@memfleet/split';
import { runChange } from '../change.ts';
import type { ChangeFlags } from '../flags.ts';

export const run = (dir: string | undefined, flags: ChangeFlags & SplitOptions): Promise<void> =>
  runChange(
    {
      name: 'split',
      plan: (fleet) => planSplit(fleet, flags),
      whenEmpty: () => 'No agent needs a store of its own, and no memory is waiting for its owner.',
    },
    dir,
    flags,
  );
