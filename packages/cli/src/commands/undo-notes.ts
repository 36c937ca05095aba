import { existsSync } from 'node:fs';
import { listOf, plural } from '@memfleet/base/files';
import type { NewerMemories } from '@memfleet/history';
import type { EditedSince, Note } from '@memfleet/history/plan';

export function noteOnNewer(
  { agent, from, to, ids, wereHandedOver }: NewerMemories,
  merges: boolean,
  show: (path: string) => string,
): Note {
  const what = `${plural(ids.length, 'memory', 'memories')} that ${agent} has saved or edited since (${listOf(ids, 3)})`;
  const effect = wereHandedOver
    ? `and puts their older text back in ${show(to)}`
    : 'where it will not look until you split again';
  return merges
    ? { level: 'info', message: `Also moves ${what} to ${show(to)}.` }
    : {
        level: 'warning',
        message: `This leaves ${what} in ${show(from)}, ${effect}. An undo with --merge-back takes them along.`,
      };
}

export function noteOn(
  { path, outcome, backup, restoredAs }: EditedSince,
  show: (path: string) => string,
): Note {
  if (restoredAs)
    return {
      level: 'warning',
      message: `${show(path)} is another file now, so the memory that had its name comes back as ${show(restoredAs)}.`,
    };
  if (outcome === 'merged')
    return { level: 'info', message: `${show(path)} was edited since. Those edits stay.` };
  if (backup && !existsSync(path))
    return {
      level: 'warning',
      message: `${show(path)} is no longer there. Its old text goes to ${show(backup)}.`,
    };
  const message = backup
    ? `${show(path)} was edited since, and cannot be restored. It stays as it is, and its old text goes to ${show(backup)}. Put back from there what memfleet took out of it, or the agent goes without.`
    : `${show(path)} was edited since, so it stays.`;
  return { level: 'warning', message };
}
