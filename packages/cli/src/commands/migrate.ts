import { type MigrateOptions, planMigrate } from '@memfleet/migrate';
import { runChange } from '../change.ts';
import { type SplitFlags, withPlanFiles } from '../split-flags.ts';
import { sections } from '../terminal/text.ts';
import { coresView } from '../views/cores.ts';
import { importsView } from '../views/imports.ts';
import { memoriesView } from '../views/memories.ts';

export const run = (dir: string | undefined, flags: SplitFlags & MigrateOptions): Promise<void> =>
  runChange(
    {
      name: 'migrate',
      plan: (fleet) => withPlanFiles(fleet, flags, planMigrate),
      details: (plan, fleet) =>
        sections([
          flags.diff ? memoriesView(plan.memories, true) : [],
          importsView(plan.imports, fleet),
          plan.changes.length > 0 ? coresView(plan.delivered, flags.diff ?? false) : [],
        ]),
      whenEmpty: () => 'No agent shares its memory store, and no persona or memory import is left to move.',
    },
    dir,
    flags,
  );
