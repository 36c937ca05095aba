import { planMigrate, planRoster } from '@memfleet/migrate';
import type { Fleet } from '@memfleet/model';
import { wouldBrief, wouldRenew } from '@memfleet/slim';
import { coresView } from '@memfleet/views/cores';
import { forgottenView } from '@memfleet/views/forgotten';
import { importsView } from '@memfleet/views/imports';
import { memoriesView } from '@memfleet/views/memories';
import { slimView } from '@memfleet/views/places';
import { sections } from '@memfleet/views/text';
import { runChange } from '../change.ts';
import { withSplitFlags } from '../split-flags.ts';
import { print } from '../terminal/output.ts';
import { canAsk } from '../terminal/prompt.ts';
import type { MigrateFlags } from './migrate-flags.ts';

const CHOICES = [
  'The wizard needs a terminal. These flags make its choices, and --help has the rest:',
  '  Fleet    --agent <name>  --add-agent <dir>  --rename <old>=<new>',
  '  Memory   --assign <glob>=<agent>  --accept-suggestions  --shared  --main-only  --compact',
  '  Imports  --move <glob>  --keep <glob>  --inline',
  '  Core     --pin <text>  --drop <text>  --budget <chars>  --full',
  '  Slim     --slim  --on-demand  --to <section>=<place>',
];

function leftForSlim(fleet: Fleet): string {
  if (wouldBrief(fleet)) return ' But subagents inherit more than their budget: run `memfleet slim`.';
  return wouldRenew(fleet) ? " But the subagents' briefs need renewing: run `memfleet slim`." : '';
}

export async function run(dir: string | undefined, flags: MigrateFlags): Promise<void> {
  const { changes } = await runChange(
    {
      name: 'migrate',
      demoIsProject: flags.slim,
      regroup: (fleet) => planRoster(fleet, flags).fleet,
      plan: (fleet) =>
        withSplitFlags(planRoster(fleet, flags).fleet, flags, (_, options) => planMigrate(fleet, options)),
      details: (plan, fleet) =>
        sections([
          flags.diff ? memoriesView(plan.memories, true) : [],
          forgottenView(plan.forgotten, flags.diff ?? false),
          importsView(plan.imports, fleet),
          plan.changes.length > 0 ? coresView(plan.delivered, flags.diff ?? false) : [],
          plan.changes.length > 0 ? slimView(plan, flags.diff ?? false) : [],
        ]),
      whenEmpty: (fleet) =>
        `No agent shares its memory store, and no persona or memory import is left to move.${flags.slim ? '' : leftForSlim(fleet)}`,
    },
    dir,
    flags,
  );
  const couldNotAsk = !canAsk() && flags.format === 'text' && !flags.yes && !flags.dryRun;
  if (couldNotAsk && changes.length > 0) print(['', ...CHOICES]);
}
