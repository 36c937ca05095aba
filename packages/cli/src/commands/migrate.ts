import { type MigrateOptions, planMigrate } from '@memfleet/migrate';
import { runChange } from '../change.ts';
import type { ChangeFlags } from '../flags.ts';
import { importsView } from '../views/imports.ts';

export const run = (dir: string | undefined, flags: ChangeFlags & MigrateOptions): Promise<void> =>
  runChange(
    {
      name: 'migrate',
      plan: (fleet) => planMigrate(fleet, flags),
      details: (plan, fleet) => importsView(plan.imports, fleet),
      whenEmpty: () => 'No agent shares its memory store, and no persona or memory import is left to move.',
    },
    dir,
    flags,
  );
