import { join } from 'node:path';
import { decode, type FileView, isFile, memoize, readText } from '@memfleet/base/files';
import { attempt, writeDurably } from '@memfleet/history/plan';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { MEMORY_MOVED, memoryIdsIn, readStore, SYNC_STAMP_NAME } from '@memfleet/model/store';
import type { Commands } from './deletions.ts';
import type { Base } from './state.ts';

// A store's merge base is kept beside the journals, so restoring a backup of the store does not rewind it. The store
// has a stamp, which names the last sync that saw it change. A different stamp means a restored backup, whose missing
// memories were not deleted.

export function isPutBack(files: FileView, dir: string, { stamp }: Base, commands: Commands): boolean {
  if (stamp === undefined || readText(files, join(dir, SYNC_STAMP_NAME))?.trim() === stamp) return false;
  if (isFile(files, join(dir, INDEX_NAME))) return true;
  // The backup may be from before this store had an index. It then also lacks what a command has moved out of it since.
  const idsIn = memoize((to: string) => memoryIdsIn(readStore(files, to)));
  return commands()
    .flatMap(({ status, operations = [] }) => (status === 'applied' ? operations : []))
    .some(
      ({ kind, path, details: { to = '', as = '' } = {} }) =>
        kind === MEMORY_MOVED && path === dir && !idsIn(to).has(as),
    );
}

/** Whether a command took the last sync's stamp out of this very directory, with no backup put back before or after. */
export function wasStampRemoved(
  files: FileView,
  dir: string,
  { stamp }: Base,
  commands: ReturnType<Commands>,
): boolean {
  const file = join(dir, SYNC_STAMP_NAME);
  const born = files.stat(dir)?.birthtimeMs ?? 0;
  const removesIt = ({ status, changes, time }: (typeof commands)[number]) =>
    status === 'applied' &&
    born <= Date.parse(time) &&
    changes.some(
      ({ path, before, after }) => path === file && !after && before && decode(before.bytes).trim() === stamp,
    );
  return !files.stat(file) && commands.some(removesIt);
}

export function writeStamp(dir: string, stamp: string): void {
  const file = join(dir, SYNC_STAMP_NAME);
  attempt(file, () => writeDurably(file, { bytes: Buffer.from(`${stamp}\n`), mode: 0o600 }));
}
