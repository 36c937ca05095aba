import type { FileView } from '@memfleet/base/files';

/** The operation of changing the memories of one store. Its path is the store's directory. */
export const STORE_EDIT = 'store-edit';

/** The operation of giving an agent a store. Its path is the settings file, and its detail `store` the directory. */
export const STORE_GIVEN = 'store-given';

/**
 * The operation of moving one memory. Its path is the store that it left. Its details are the target store (`to`), that
 * store's `name`, and the `as`, `sent` and `kept` of the receipt.
 */
export const MEMORY_MOVED = 'memory-moved';

/** The operation of taking memories out of a store on purpose. Its path is the store. */
export const MEMORIES_FORGOTTEN = 'memories-forgotten';

/** The operation of renaming or retiring the owner of a store. Its path is the store. */
export const AGENT_MOVED = 'agent-moved';

/**
 * The operation of renaming an agent's file or directory. Its path is the new path, and its detail `from` is the old
 * path, relative to the root.
 */
export const PATH_RENAMED = 'path-renamed';

/** Collects changes to stores, as a plan's draft does. */
export interface Writer {
  /** The files with the writes so far. */
  readonly files: FileView;
  allow(dir: string): void;
  record(operation: { kind: string; path: string }): void;
  write(
    path: string,
    content: string | Uint8Array,
    options?: { mode?: number; mask?: number; mtimeMs?: number; private?: boolean; isBookkeeping?: boolean },
  ): void;
  remove(path: string): void;
  removes(path: string): boolean;
}

/** Lets a writer change this store. Without this call, a draft refuses to write outside the fleet. */
export function openStore(writer: Writer, dir: string): void {
  // A folder in a store may be a link to anywhere.
  if (!writer.files.isLink(dir)) writer.allow(dir);
  writer.record({ kind: STORE_EDIT, path: dir });
}
