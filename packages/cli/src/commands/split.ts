import { planSplit } from '@memfleet/split';
import { forgottenView } from '@memfleet/views/forgotten';
import { memoriesView } from '@memfleet/views/memories';
import { sections } from '@memfleet/views/text';
import { runChange } from '../change.ts';
import { type SplitFlags, withSplitFlags } from '../split-flags.ts';

export const run = (dir: string | undefined, flags: SplitFlags): Promise<unknown> =>
  runChange(
    {
      name: 'split',
      plan: (fleet) => withSplitFlags(fleet, { ...flags, suggest: true }, planSplit),
      details: (plan) =>
        sections([
          memoriesView(plan.memories, flags.diff ?? false),
          forgottenView(plan.forgotten, flags.diff ?? false),
        ]),
      whenEmpty: () => 'No agent needs a store of its own, and no memory is waiting for its owner.',
    },
    dir,
    flags,
  );
