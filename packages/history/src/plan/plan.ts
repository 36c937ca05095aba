export interface FileState {
  bytes: Uint8Array;
  mode: number;
  /** Set where the time must survive: the client tells a memory's age from it. */
  mtimeMs?: number;
}

/** One file created (no `before`), edited, or removed (no `after`). The path has no link in it. */
export interface Change {
  path: string;
  before: FileState | undefined;
  after: FileState | undefined;
  /** Directories that are made for it are open to their owner only. */
  private: boolean;
  /** The file is memfleet's own record, which no agent is given. */
  isBookkeeping?: boolean;
}

/** The purpose of some of a plan's changes. This package only stores it, and `undo` interprets it. */
export interface Operation {
  kind: string;
  /** The file or directory that it concerns. */
  path: string;
  details?: Record<string, string>;
}

/** The operation of removing a directory once the changes have left no file in it. */
export const DIR_EMPTIED = 'dir-emptied';

/** What a sentence of a plan says about the readers of these stores. The gate lets through only what a plan has said. */
export interface Announced {
  /** A reader of these stores may come to read more. */
  gives?: string[];
  /** Memories of these stores may lose their last reader. */
  drops?: string[];
  /** These stores belong to another project, and this project takes its own memories out of them. */
  leaves?: string[];
  /** These stores are in the repo, and get a credential. */
  exposes?: string[];
}

/**
 * The operation that records an `Announced`. Its path is the store, and its detail `effect` is the key in `Announced`.
 */
export const ANNOUNCED = 'announced';

export interface Note {
  /** A warning is something that the user has to act on or accept. */
  level: 'info' | 'warning';
  message: string;
}

/** What a command would do, as data. Making one writes nothing. */
export interface Plan {
  /** The root of the fleet. */
  root: string;
  /** What changes, in a few lines for people. */
  summary: string[];
  notes: Note[];
  changes: Change[];
  operations?: Operation[];
  /** Updates to memfleet's own records, in a plan that changes nothing else. They need no preview, and are not undone. */
  bookkeeping?: Change[];
}

type Action = 'create' | 'edit' | 'remove';

export function actionOf(change: Change): Action {
  if (!change.before) return 'create';
  return change.after ? 'edit' : 'remove';
}

export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a && b ? Buffer.compare(a, b) === 0 : a === b;
}
