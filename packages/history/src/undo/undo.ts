import { dirname } from 'node:path';
import {
  diskView,
  type FileView,
  isInside,
  MemfleetError,
  memoize,
  plural,
  truePath,
  unique,
  unlessUnreadable,
} from '@memfleet/base/files';
import { environmentOf } from '@memfleet/model';
import { environmentIn, hasPassed, passGateInReverse } from '../gate/gate.ts';
import { rootOf } from '../log/adoption.ts';
import { operationsOf } from '../log/format-1.ts';
import { type Logged, logOf, nextToUndo } from '../log/history.ts';
import { claimHistory } from '../log/history-dirs.ts';
import { completeLedger, recordUndo } from '../log/ledger.ts';
import {
  assertAllFinished,
  assertUnchanged,
  exclusively,
  isUnfinished,
  type Journal,
  type Progress,
  readJournal,
  reverse,
  sameBytes,
} from '../plan/index.ts';
import { withMovedRepoStores } from './carry-over.ts';
import { withHookScriptKept } from './hook-script.ts';
import { assertNothingBuildsOn, withRenewals } from './later-changes.ts';
import { followAgents } from './moved-agents.ts';
import { withMovesBySync } from './moved-by-sync.ts';
import { withoutOnlyCopies } from './only-copies.ts';
import { fleetAt, type UndoOptions } from './options.ts';
import { assertIsCheckedOut, assertNameIsFree, assertNoSuccessor, isSameProject } from './other-checkouts.ts';
import { movedTo, withNewLinksResolved } from './relocate.ts';
import { planReversal, type UndoPlan } from './reverse.ts';
import { withRoom } from './room.ts';
import { withoutSyncStamps } from './sync-stamps.ts';

/**
 * Plans the reversal of one apply, or returns undefined if there is none to undo. Throws if the undo would harm a later
 * change or another checkout.
 */
export function planUndo(root: string, stateDir: string, options: UndoOptions = {}): UndoPlan | undefined {
  const log = logOf(root, stateDir);
  const read = memoize(({ entry }: Logged): Journal => {
    const written = readJournal(entry);
    return { ...written, root: rootOf(entry, written) ?? root, operations: operationsOf(written) };
  });
  const chosen = options.id === undefined ? nextToUndo(log, read) : numbered(log, options.id);
  if (!chosen) return undefined;
  const { entry } = chosen;
  const disk = diskView();
  const formerRoot = read(chosen).root as string;

  // A change made in another worktree is undone there, unless it has been merged into this one.
  const isElsewhere =
    disk.stat(formerRoot) &&
    truePath(disk, formerRoot) !== truePath(disk, root) &&
    isSameProject(disk, formerRoot, root) &&
    !isFoundIn(disk, root, movedTo(read(chosen), formerRoot, root));
  const target = isElsewhere ? formerRoot : root;
  const inTarget = (one: Logged) => ({
    ...one,
    journal: movedTo(read(one), read(one).root as string, target),
  });
  const own = inTarget(chosen);
  const later = log.filter((one) => one.id > chosen.id && one.entry.status !== 'undone').map(inTarget);
  // An interrupted change must always be undoable, so it skips the checks.
  const isWhole = entry.status === 'applied';
  if (isWhole) assertNothingBuildsOn(own, later, target);

  const { journal: renewed, along } = withRenewals(own.journal, later);
  const linked = withNewLinksResolved(renewed, target, disk);
  const spared = isWhole ? withoutOnlyCopies(linked, target, disk) : { journal: linked, notes: [] };
  const { journal, notes, released } = followAgents(entry, spared.journal, target, options);
  const { environment = environmentOf() } = options;
  const reversal = { ...planReversal(target, entry, journal), notes: [...spared.notes, ...notes], released };
  const plan = withMovedRepoStores(
    isWhole ? withHookScriptKept(reversal, target, disk) : reversal,
    formerRoot,
    environment,
  );
  if (isWhole && !options.force) {
    assertIsCheckedOut(plan, environment);
    assertNameIsFree(plan, environment);
    assertNoSuccessor(plan, formerRoot);
  }
  if (along.length > 0)
    plan.notes.push({
      level: 'info',
      message: `Also takes back ${plural(along.length, 'later renewal')} of the briefs.`,
    });

  return { ...plan, root: target, log: { newest: log.at(-1)?.entry.file, along } };
}

function numbered(log: Logged[], id: number): Logged {
  const found = log.find((one) => one.id === id);
  if (!found || found.entry.status === 'undone')
    throw new MemfleetError(found ? `change ${id} is undone already` : `this fleet has no change ${id}`, {
      code: 'not-found',
      nextStep: '`memfleet undo --list` shows the changes, and which of them stand.',
    });
  if (!isUnfinished(found.entry))
    for (const dir of unique(log.map(({ entry }) => dirname(entry.file)))) assertAllFinished(dir);
  return found;
}

const isFoundIn = (disk: FileView, root: string, { changes }: Journal) =>
  changes.some(({ path, after }) => after && isInside(root, path) && sameBytes(disk.read(path), after.bytes));

/** Makes an undo ready to apply: folds indexes that would overflow, passes the gate, and adds the gate's notes. */
export function gatedUndo(undo: UndoPlan, options: UndoOptions = {}): UndoPlan {
  // The gate is skipped for an interrupted change and for a broken config, since neither may block an undo.
  const fleet = undo.entry.status === 'applied' && !hasPassed(undo) && fleetAt(undo.root, options);
  const plan =
    fleet && unlessUnreadable(() => withoutSyncStamps(fleet, withRoom(fleet, withMovesBySync(fleet, undo))));
  return plan ? { ...plan, notes: [...plan.notes, ...passGateInReverse(fleet, plan, options)] } : undo;
}

export async function applyUndo(
  undo: UndoPlan,
  options: Omit<UndoOptions, 'id'> & { stateDir: string; onProgress?: Progress },
): Promise<void> {
  const environment = environmentIn(options);
  const plan = environment ? gatedUndo(undo, { ...options, environment }) : undo;
  await exclusively(await claimHistory(options.stateDir, plan.root), async () => {
    const files = logOf(plan.root, options.stateDir).map(({ entry }) => entry.file);
    if (!files.includes(plan.entry.file) || files.at(-1) !== plan.log?.newest) {
      throw new MemfleetError('another memfleet run changed this fleet after the undo was planned', {
        code: 'changed-meanwhile',
        nextStep: 'Run `memfleet undo` again.',
      });
    }
    const disk = diskView();
    for (const change of plan.changes) assertUnchanged(change, disk);
    recordUndo(plan, options.stateDir);
    completeLedger(plan);
    await reverse(plan, options.onProgress, plan.log?.along);
  });
}
