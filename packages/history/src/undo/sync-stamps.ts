import { basename, dirname, join } from 'node:path';
import { isInside } from '@memfleet/base/files';
import { type Fleet, storesOf } from '@memfleet/model';
import { SYNC_STAMP_NAME } from '@memfleet/model/store';
import { checkoutsUsing } from '../gate/checkouts.ts';
import { Draft } from '../plan/index.ts';
import type { UndoPlan } from './reverse.ts';

/**
 * A second checkout that syncs the same stores does not see this one's journals, and would send the undo of a sync as an
 * edit. Without its stamp, a store counts as restored from a backup, and gets the remote's version again.
 */
export function withoutSyncStamps(fleet: Fleet, undo: UndoPlan): UndoPlan {
  if (undo.journal.command !== 'sync') return withoutStaleStamps(fleet, undo);
  const dirs = storesOf(fleet)
    .map(({ dir }) => dir)
    .filter((dir) => undo.changes.some(({ path }) => isInside(dir, path)))
    .filter((dir) => checkoutsUsing(fleet, [dir]).length > 0);
  const draft = new Draft(fleet.files, fleet.root);
  for (const dir of dirs) {
    draft.allow(dir);
    draft.remove(join(dir, SYNC_STAMP_NAME));
  }
  return { ...undo, changes: [...undo.changes, ...draft.finish().changes] };
}

/** A backup may have replaced a store since an eject took its stamp. With that stamp, what it lacks would count as deleted. */
function withoutStaleStamps({ files }: Fleet, undo: UndoPlan): UndoPlan {
  const isStale = (path: string) =>
    basename(path) === SYNC_STAMP_NAME &&
    (files.stat(dirname(path))?.birthtimeMs ?? 0) > Date.parse(undo.journal.time);
  return { ...undo, changes: undo.changes.filter(({ path, after }) => !(after && isStale(path))) };
}
