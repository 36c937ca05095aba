import { join } from 'node:path';
import { type FileView, isFile, readText } from '@memfleet/base/files';
import { attempt, writeDurably } from '@memfleet/history/plan';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { SYNC_STAMP_NAME } from '@memfleet/model/store';
import type { Commands } from './deletions.ts';
import type { Base } from './state.ts';

// A store's merge base is kept beside the journals, so restoring a backup of the store does not rewind it. The store
// has a stamp, which names the last sync that saw it change. A different stamp means a restored backup, whose missing
// memories were not deleted.

export const isPutBack = (files: FileView, dir: string, { stamp }: Base): boolean =>
  stamp !== undefined &&
  isFile(files, join(dir, INDEX_NAME)) &&
  readText(files, join(dir, SYNC_STAMP_NAME))?.trim() !== stamp;

export function wasStampRemoved(files: FileView, dir: string, commands: ReturnType<Commands>): boolean {
  const file = join(dir, SYNC_STAMP_NAME);
  const removesIt = ({ status, changes }: (typeof commands)[number]) =>
    status === 'applied' && changes.some(({ path, after }) => path === file && !after);
  return !files.stat(file) && commands.some(removesIt);
}

export function writeStamp(dir: string, stamp: string): void {
  const file = join(dir, SYNC_STAMP_NAME);
  attempt(file, () => writeDurably(file, { bytes: Buffer.from(`${stamp}\n`), mode: 0o600 }));
}
