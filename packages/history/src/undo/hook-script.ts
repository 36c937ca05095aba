import { join } from 'node:path';
import type { FileView } from '@memfleet/base/files';
import { FLEET_SCRIPT, jobsOfFleetScriptUsers, readScript } from '@memfleet/model/hook-script';
import { Overlay } from '../plan/index.ts';
import type { UndoPlan } from './reverse.ts';

/**
 * An agent that was copied or pulled since the change keeps its hooks, and they run the repo's script. Without that
 * script it would lose its persona, so the undo leaves the script as it is.
 */
export function withHookScriptKept(undo: UndoPlan, root: string, disk: FileView): UndoPlan {
  const file = join(disk.realPath(root), FLEET_SCRIPT);
  if (!undo.changes.some(({ path }) => path === file)) return undo;
  const undone = new Overlay(disk, undo.changes);
  const needed = jobsOfFleetScriptUsers(undone, root);
  const isEnoughIn = (files: FileView) => needed.every((job) => readScript(files, file).jobs.includes(job));
  if (isEnoughIn(undone) || !isEnoughIn(disk)) return undo;
  const message = `${FLEET_SCRIPT} stays, since the hooks of an agent that came later run it.`;
  return {
    ...undo,
    changes: undo.changes.filter(({ path }) => path !== file),
    notes: [...undo.notes, { level: 'info', message }],
  };
}
