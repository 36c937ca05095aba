import type { Plan } from '@memfleet/history/plan';
import {
  type MemoryPlan,
  type MoveOptions,
  type PinOptions,
  planForget,
  planMove,
  planPin,
  planShare,
  type ShareOptions,
} from '@memfleet/memory';
import type { Fleet } from '@memfleet/model';
import { planRestore, type RestoreOptions } from '@memfleet/sync';
import { chosenView } from '@memfleet/views/stores';
import { restoredView } from '@memfleet/views/sync';
import { type ChangeCommand, runChange } from '../change.ts';
import type { ChangeFlags } from '../flags.ts';
import { migrateDemo, syncDemo } from '../migrated-demo.ts';

type Dir = string | undefined;

/** Here `--agent` names stores, which subagents have too, and so does not narrow the fleet. */
export const change = <Own extends Plan>(command: ChangeCommand<Own>, dir: Dir, flags: ChangeFlags) =>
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

export const forget = (glob: string, dir: Dir, flags: ChangeFlags): Promise<unknown> =>
  changeChosen('forget', 'They are forgotten already.', dir, flags, (fleet) =>
    planForget(fleet, glob, withStores(flags)),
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
