import { type FileView, portablePath } from '@memfleet/base/files';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { type Memory, RECORD_NAME } from '@memfleet/model/store';
import { type Change, Overlay, viewBefore } from '../plan/index.ts';

/** One store's part of a journal. */
export interface StoreEdit {
  dir: string;
  index: Change | undefined;
  record: Change | undefined;
  /** By their names in the store. */
  files: Map<string, Change>;
  /**
   * The store as it was before the apply, and right after it. Files that the apply did not touch are read from the
   * disk.
   */
  original: FileView;
  applied: FileView;
  /** Memories that the apply brought, and that stay because they have changed since. */
  staying: Memory[];
  /** Memories that come back under another name. */
  renamed: Map<string, string>;
}

export function editOf(disk: FileView, dir: string, changes: Change[]): StoreEdit {
  const files = new Map(changes.map((change) => [portablePath(dir, change.path), change]));
  const [index, record] = [files.get(INDEX_NAME), files.get(RECORD_NAME)];
  files.delete(INDEX_NAME);
  files.delete(RECORD_NAME);
  const original = viewBefore(disk, changes);
  return {
    dir,
    index,
    record,
    files,
    original,
    applied: new Overlay(disk, changes),
    staying: [],
    renamed: new Map(),
  };
}
