import { type PointerOptions, planPointers } from '@memfleet/pointers';
import { importsView } from '@memfleet/views/imports';
import { runChange } from '../change.ts';
import type { ChangeFlags } from '../flags.ts';

const NEXT_STEP =
  'Until you run `memfleet distill`, the main thread gets only the pointers too. `memfleet migrate` does both at once.';

export const run = (dir: string | undefined, flags: ChangeFlags & PointerOptions): Promise<unknown> =>
  runChange(
    {
      name: 'pointers',
      plan(fleet) {
        const plan = planPointers(fleet, flags);
        if (plan.changes.length > 0) plan.notes.push({ level: 'warning', message: NEXT_STEP });
        return plan;
      },
      details: (plan, fleet) => importsView(plan.imports, fleet),
      whenEmpty: () => 'No persona or memory import is left to rewrite.',
    },
    dir,
    flags,
  );
