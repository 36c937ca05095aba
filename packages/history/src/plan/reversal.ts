import { basename, dirname, join } from 'node:path';
import {
  decode,
  diskView,
  encodingProblem,
  type FileView,
  fingerprint,
  isInside,
} from '@memfleet/base/files';
import type { Journal, JournalEntry } from './journal.ts';
import { type Merge, mergeLines } from './merge-text.ts';
import { Overlay } from './overlay.ts';
import { type Change, type FileState, sameBytes } from './plan.ts';
import type { EditedSince, ReversalPlan } from './undo.ts';

/**
 * Works out how to reverse an apply. Each file is judged by its present content, so this also works for an apply that
 * was cut short. The caller first handles the files of the operations that it knows, and `finish` handles the rest.
 */
export class Reversal {
  readonly root: string;
  readonly entry: JournalEntry;
  readonly journal: Journal;
  readonly disk = diskView();
  readonly editedSince: EditedSince[] = [];
  readonly #overlay = new Overlay(this.disk);
  /** The changes that are still to be dealt with: each path, with its position in the journal. */
  readonly #pending: Map<string, number>;

  constructor(root: string, entry: JournalEntry, journal: Journal) {
    this.root = root;
    this.entry = entry;
    this.journal = journal;
    this.#pending = new Map(journal.changes.map(({ path }, index) => [path, index]));
  }

  /** The files as the reversal so far leaves them. */
  get files(): FileView {
    return this.#overlay;
  }

  isPending({ path }: Change): boolean {
    return this.#pending.has(path);
  }

  /** Whether the file holds something other than what the apply found or left. */
  wasEdited({ path, before, after }: Change): boolean {
    const current = this.disk.read(path);
    if (!current || sameBytes(current, before?.bytes) || sameBytes(current, after?.bytes)) return false;
    // git may have changed the line endings of a generated file, which is no edit of it.
    return Boolean(before || !after || encodingProblem(current)) || !sameLines(current, after?.bytes);
  }

  leave({ path }: Change): void {
    this.#pending.delete(path);
  }

  /** Sets what the file will hold, instead of its state from before the apply. */
  put(path: string, after: FileState | undefined, isPrivate: boolean): void {
    this.#pending.delete(path);
    this.#overlay.put({ path, before: this.#stateOf(path), after, private: isPrivate });
  }

  /**
   * Restores one file, and merges any later edits. With no `merge`, a file that the apply created and someone has
   * edited is kept as it is.
   */
  takeBack(change: Change, merge: Merge | undefined = change.before && mergeLines): void {
    const { disk } = this;
    const { path, before: original, after: applied } = change;
    const index = this.#pending.get(path);
    const current = this.#stateOf(path);
    this.leave(change);
    if (index === undefined || sameBytes(current?.bytes, original?.bytes)) return;

    // A file of the repo that was deleted or moved since must not come back.
    const isGone = this.entry.status === 'applied' ? !current : !disk.stat(dirname(path));
    const hasMovedAway = applied && isInside(this.root, path) && isGone;
    const isInPlace = disk.realPath(path) === path && (current || !disk.stat(path)) && !hasMovedAway;
    if (isInPlace && !this.wasEdited(change)) {
      this.put(path, original, change.private);
      return;
    }
    const versions = isInPlace && current && applied && textsOf(original, applied, current);
    const merged = versions ? merge?.(versions) : undefined;
    if (merged !== undefined && current) {
      this.put(path, { bytes: Buffer.from(merged), mode: current.mode }, change.private);
      this.editedSince.push({ path, outcome: 'merged' });
    } else if (original) {
      const backup = join(
        dirname(this.entry.file),
        `${this.entry.id}-originals`,
        `${index}-${basename(path)}`,
      );
      if (!disk.stat(backup)) this.put(disk.realPath(backup), original, true);
      this.editedSince.push({ path, outcome: 'kept', backup });
    } else {
      this.editedSince.push({ path, outcome: 'kept' });
    }
  }

  finish(): ReversalPlan {
    const { root, entry, journal, editedSince } = this;
    for (const change of journal.changes.toReversed()) if (this.isPending(change)) this.takeBack(change);
    const changes = this.#overlay.changes.filter(
      ({ before, after }) => !sameBytes(before?.bytes, after?.bytes),
    );
    return { root, entry, journal, summary: journal.summary, notes: [], changes, editedSince };
  }

  #stateOf(path: string): FileState | undefined {
    const bytes = this.disk.read(path);
    return bytes && { bytes, mode: this.disk.stat(path)?.mode ?? 0o600 };
  }
}

const sameLines = (one: Uint8Array, other: Uint8Array | undefined) =>
  other !== undefined && fingerprint(decode(one)) === fingerprint(decode(other));

function textsOf(original: FileState | undefined, applied: FileState, current: FileState) {
  if ([original, applied, current].some((state) => state && encodingProblem(state.bytes))) return undefined;
  return {
    original: original ? decode(original.bytes) : '',
    applied: decode(applied.bytes),
    current: decode(current.bytes),
  };
}
