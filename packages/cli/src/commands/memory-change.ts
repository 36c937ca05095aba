import { expandHome, isInside } from '@memfleet/files';
import { type Fleet, showPath } from '@memfleet/model';
import type { Plan } from '@memfleet/plan';
import { planRestore, type RestoreOptions } from '@memfleet/sync';
import {
  type MemoryPlan,
  type MoveOptions,
  type PinOptions,
  parseTidyPlanFile,
  planMove,
  planPin,
  planShare,
  planTidy,
  type ShareOptions,
  type TidyPlan,
  tidyPlanFileText,
} from '@memfleet/upkeep';
import { maskedData } from '@memfleet/views/outlet';
import { chosenView, tidyView } from '@memfleet/views/stores';
import { restoredView } from '@memfleet/views/sync';
import { type ChangeCommand, runChange } from '../change.ts';
import type { ChangeFlags } from '../flags.ts';
import { migrateDemo, syncDemo } from '../migrated-demo.ts';
import { type OwnFile, readOwnFile, writeOwnFile } from '../own-file.ts';

type Dir = string | undefined;

/** Here `--agent` names stores, which subagents have too, and so does not narrow the fleet. */
const change = <Own extends Plan>(command: ChangeCommand<Own>, dir: Dir, flags: ChangeFlags) =>
  runChange({ skipsComparison: true, prepareDemo: migrateDemo, ...command }, dir, {
    ...flags,
    agent: undefined,
  });

const withStores = <Flags extends ChangeFlags>(flags: Flags) => ({ ...flags, stores: flags.agent });

const changeChosen = (
  name: string,
  why: string,
  dir: Dir,
  flags: ChangeFlags,
  plan: (fleet: Fleet) => MemoryPlan,
) =>
  change(
    {
      name: `memory ${name}`,
      plan,
      details: ({ memories }) => chosenView(memories, flags.diff ?? false),
      whenEmpty: () => why,
    },
    dir,
    flags,
  );

export const move = (glob: string, dir: Dir, flags: ChangeFlags & MoveOptions): Promise<unknown> =>
  changeChosen('move', `${flags.to} has them already.`, dir, flags, (fleet) =>
    planMove(fleet, glob, withStores(flags)),
  );

export const share = (
  glob: string | undefined,
  dir: Dir,
  flags: ChangeFlags & ShareOptions,
): Promise<unknown> =>
  changeChosen('share', 'They are shared already.', dir, flags, (fleet) =>
    planShare(fleet, glob, withStores(flags)),
  );

export const pin = (glob: string, dir: Dir, flags: ChangeFlags & PinOptions): Promise<unknown> =>
  changeChosen(
    'pin',
    flags.remove ? 'None of these has a pin of its own.' : 'They are pinned already.',
    dir,
    flags,
    (fleet) => planPin(fleet, glob, withStores(flags)),
  );

export const restore = (glob: string, dir: Dir, flags: ChangeFlags & RestoreOptions): Promise<unknown> =>
  change(
    {
      name: 'memory restore',
      plan: (fleet) => planRestore(fleet, glob, withStores(flags)),
      details: (plan) => restoredView(plan, flags.diff ?? false),
      whenEmpty: () =>
        flags.at ? 'They are as they were then.' : 'They are all there. --at takes an earlier version.',
      prepareDemo: syncDemo,
    },
    dir,
    flags,
  );

interface TidyFlags extends ChangeFlags {
  plan?: string;
  planOut?: string;
}

const PLAN_FILE: OwnFile = { kind: 'plan file of tidy', flag: '--plan-out', mark: '"doubts"', mode: 0o600 };

export const tidy = (dir: Dir, flags: TidyFlags): Promise<unknown> =>
  change(
    {
      name: 'memory tidy',
      plan: (fleet) => planWithFiles(fleet, flags),
      details: (plan) => tidyView(plan, flags.diff ?? false),
      whenEmpty: () => 'Each index has room, and none has a repeat, an orphan or a link to repair.',
      // Before a migration, its one index is over the cap.
      prepareDemo: undefined,
    },
    dir,
    flags,
  );

function planWithFiles(fleet: Fleet, flags: TidyFlags): TidyPlan {
  const [input, output] = [flags.plan, flags.planOut].map(
    (path) => path && expandHome(path, fleet.environment.home),
  );
  const verdicts = input ? parseTidyPlanFile(input, readOwnFile(fleet, PLAN_FILE, input)) : undefined;
  const plan = planTidy(fleet, { stores: flags.agent, verdicts });
  if (!output) return plan;
  writeOwnFile(fleet, PLAN_FILE, output, tidyPlanFileText(maskedData(plan.doubts)));
  const caution = isInside(fleet.root, output) ? ' It quotes private memory, so do not commit it.' : '';
  const message = `What needs judgement is in ${showPath(fleet, output)}. Edit it, then pass it to --plan.${caution}`;
  return { ...plan, notes: [{ level: caution ? 'warning' : 'info', message }, ...plan.notes] };
}
