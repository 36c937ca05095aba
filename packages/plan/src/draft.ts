import { dirname } from 'node:path';
import { type FileView, MemfleetError, selfAndAncestors, uniqueBy } from '@memfleet/files';
import { Overlay } from './overlay.ts';
import { type FileState, type Note, type Plan, sameBytes } from './plan.ts';

export interface WriteOptions {
  /** For a new file. One that exists keeps its own. */
  mode?: number;
  mtimeMs?: number;
  private?: boolean;
}

/** Collects a planner's writes into a plan. Nothing reaches the disk. */
export class Draft {
  readonly #root: string;
  readonly #base: FileView;
  readonly #overlay: Overlay;
  readonly #writable: Set<string>;
  readonly #summary: string[] = [];
  readonly #notes: Note[] = [];

  constructor(base: FileView, root: string) {
    this.#root = root;
    this.#base = base;
    this.#overlay = new Overlay(base);
    this.#writable = new Set([base.realPath(root)]);
  }

  /** The files with the writes so far. */
  get files(): FileView {
    return this.#overlay;
  }

  /** Only the fleet's own directory can be written until others are named here. */
  allow(dir: string): void {
    this.#writable.add(this.#base.realPath(dir));
  }

  write(path: string, content: string | Uint8Array, options: WriteOptions = {}): void {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const mode = this.files.stat(path)?.mode ?? options.mode ?? (options.private ? 0o600 : 0o644);
    this.#put(path, { bytes, mode, mtimeMs: options.mtimeMs }, options.private ?? false);
  }

  remove(path: string): void {
    this.#put(path, undefined, false);
  }

  say(line: string): void {
    this.#summary.push(line);
  }

  note(message: string): void {
    this.#notes.push({ level: 'info', message });
  }

  warn(message: string): void {
    this.#notes.push({ level: 'warning', message });
  }

  /** Takes in a plan that was made over `files`. */
  include(plan: Plan): void {
    this.#summary.push(...plan.summary);
    this.#notes.push(...plan.notes);
    for (const change of plan.changes) this.#overlay.put({ ...change, before: this.#stateOf(change.path) });
  }

  finish(): Plan {
    return {
      root: this.#root,
      summary: this.#summary,
      notes: uniqueBy(this.#notes, (note) => note.message),
      changes: this.#overlay.changes.filter(({ before, after }) => !sameBytes(before?.bytes, after?.bytes)),
    };
  }

  #put(requested: string, after: FileState | undefined, isPrivate: boolean): void {
    const path = this.#base.realPath(requested);
    if (!selfAndAncestors(dirname(path)).some((dir) => this.#writable.has(dir))) {
      const cause = path === requested ? 'is' : `leads through a link to ${path}, which is`;
      throw new MemfleetError(`${cause} outside the fleet and its memory stores`, {
        file: requested,
        nextStep:
          'memfleet writes nowhere else. Put the real file there, or leave this agent out with --agent.',
      });
    }
    this.#assertRoomForFile(path);
    this.#overlay.put({ path, before: this.#stateOf(path), after, private: isPrivate });
  }

  #assertRoomForFile(path: string): void {
    for (const [index, step] of selfAndAncestors(path).entries()) {
      const kind = this.files.stat(step)?.kind;
      if (kind === (index === 0 ? 'file' : 'dir')) return;
      if (kind || this.#base.isLink(step)) {
        const needed = index === 0 ? 'a regular file' : 'a directory';
        throw new MemfleetError(`must be ${needed}, and is ${kind ? 'something else' : 'a broken link'}`, {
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
