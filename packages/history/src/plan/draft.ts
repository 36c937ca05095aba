import { dirname } from 'node:path';
import {
  type FileView,
  isInside,
  MemfleetError,
  selfAndAncestors,
  truePath,
  uniqueBy,
} from '@memfleet/base/files';
import { Overlay } from './overlay.ts';
import {
  ANNOUNCED,
  type Announced,
  type FileState,
  type Note,
  type Operation,
  type Plan,
  sameBytes,
} from './plan.ts';

export interface WriteOptions {
  /** The mode of a new file. An existing file keeps its mode. */
  mode?: number;
  /** The permissions that the file may have at most, even if it exists. */
  mask?: number;
  mtimeMs?: number;
  /**
   * The file is private memory. It may go only into a directory passed to `allow`, and new directories for it are
   * closed to other users.
   */
  private?: boolean;
  isBookkeeping?: boolean;
}

/** Collects a planner's writes into a plan. Nothing reaches the disk. */
export class Draft {
  readonly #root: string;
  readonly #base: FileView;
  readonly #overlay: Overlay;
  readonly #realRoot: string;
  readonly #allowed = new Set<string>();
  readonly #summary: string[] = [];
  readonly #notes: Note[] = [];
  readonly #operations: Operation[] = [];

  constructor(base: FileView, root: string) {
    this.#root = root;
    this.#base = base;
    this.#overlay = new Overlay(base);
    this.#realRoot = base.realPath(root);
  }

  /** The files with the writes so far. */
  get files(): FileView {
    return this.#overlay;
  }

  /** Only the fleet's own directory can be written until others are named here. */
  allow(dir: string): void {
    this.#allowed.add(this.#base.realPath(dir));
  }

  write(path: string, content: string | Uint8Array, options: WriteOptions = {}): void {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const mode = this.files.stat(path)?.mode ?? options.mode ?? (options.private ? 0o600 : 0o644);
    this.#put(path, { bytes, mode: mode & (options.mask ?? mode), mtimeMs: options.mtimeMs }, options);
  }

  remove(path: string): void {
    this.#put(path, undefined, {});
  }

  removes(path: string): boolean {
    return this.#overlay.removes(path);
  }

  /** Says what some of the writes are for, so that undo need not guess. */
  record(operation: Operation): void {
    this.#operations.push({ ...operation, path: this.#base.realPath(operation.path) });
  }

  say(line: string, announced?: Announced): void {
    this.#summary.push(line);
    this.#announce(announced);
  }

  note(message: string, announced?: Announced): void {
    this.#notes.push({ level: 'info', message });
    this.#announce(announced);
  }

  warn(message: string, announced?: Announced): void {
    this.#notes.push({ level: 'warning', message });
    this.#announce(announced);
  }

  #announce(announced: Announced = {}): void {
    for (const [effect, stores] of Object.entries(announced))
      for (const store of stores)
        this.record({ kind: ANNOUNCED, path: truePath(this.#base, store), details: { effect } });
  }

  /** Adds a plan that was made from this draft's `files`. */
  include(plan: Plan): void {
    this.#summary.push(...plan.summary);
    this.#notes.push(...plan.notes);
    for (const operation of plan.operations ?? []) this.#operations.push(operation);
    for (const change of [...plan.changes, ...(plan.bookkeeping ?? [])])
      this.#overlay.put({ ...change, before: this.#stateOf(change.path) });
  }

  finish(): Plan {
    const changes = this.#overlay.changes.filter(
      ({ before, after }) => !sameBytes(before?.bytes, after?.bytes),
    );
    const isAllBookkeeping = changes.every(({ isBookkeeping }) => isBookkeeping);
    return {
      root: this.#root,
      summary: this.#summary,
      notes: uniqueBy(this.#notes, (note) => note.message),
      changes: isAllBookkeeping ? [] : changes,
      operations: uniqueBy(this.#operations, (operation) => JSON.stringify(operation)),
      bookkeeping: isAllBookkeeping ? changes : [],
    };
  }

  #put(requested: string, after: FileState | undefined, options: WriteOptions): void {
    const { private: isPrivate = false, isBookkeeping } = options;
    const path = this.#base.realPath(requested);
    const isInRepo = isInside(this.#realRoot, dirname(path));
    if (!(isInRepo && !isPrivate) && !selfAndAncestors(dirname(path)).some((dir) => this.#allowed.has(dir))) {
      const cause = path === requested ? 'is' : `leads through a link to ${path}, which is`;
      const where = isInRepo
        ? 'in the repo, where private memory could be committed'
        : 'outside the fleet and its memory stores';
      throw new MemfleetError(`${cause} ${where}`, {
        code: 'unsafe-change',
        file: requested,
        nextStep:
          'memfleet writes nowhere else. Put the real file there, or leave this agent out with --agent.',
      });
    }
    this.#assertRoomForFile(path);
    this.#overlay.put({ path, before: this.#stateOf(path), after, private: isPrivate, isBookkeeping });
  }

  #assertRoomForFile(path: string): void {
    for (const [index, step] of selfAndAncestors(path).entries()) {
      const kind = this.files.stat(step)?.kind;
      if (kind === (index === 0 ? 'file' : 'dir')) return;
      if (kind || this.#base.isLink(step)) {
        const needed = index === 0 ? 'a regular file' : 'a directory';
        throw new MemfleetError(`must be ${needed}, and is ${kind ? 'something else' : 'a broken link'}`, {
          code: 'in-the-way',
          file: step,
          nextStep: 'Move it out of the way.',
        });
      }
    }
  }

  #stateOf(path: string): FileState | undefined {
    const bytes = this.#base.read(path);
    const stat = this.#base.stat(path);
    return bytes && stat && { bytes, mode: stat.mode, mtimeMs: stat.mtimeMs };
  }
}
