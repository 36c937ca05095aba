import { runChange } from '../change.ts';
import { planEject } from '../eject/eject.ts';
import type { ChangeFlags } from '../flags.ts';
import { migrateDemo } from '../migrated-demo.ts';

export const run = (dir: string | undefined, flags: ChangeFlags): Promise<unknown> =>
  runChange(
    {
      name: 'eject',
      plan: planEject,
      whenEmpty: () => 'No agent here depends on memfleet.',
      prepareDemo: migrateDemo,
    },
    dir,
    flags,
  );
