import { basename, dirname } from 'node:path';
import { byName, diskOf, type EntryKind, type FileView, type Stat } from '@memfleet/base/files';
import type { Change } from './plan.ts';

const NEW_DIR: Stat = { kind: 'dir', size: 0, mode: 0o700, mtimeMs: 0 };

/** The files as they would be after some changes. */
export class Overlay implements FileView {
  readonly disk: FileView;
  readonly #base: FileView;
  readonly #changes = new Map<string, Change>();
  /** For each directory, the entries that changes add (their kind) or remove (undefined). */
  readonly #entries = new Map<string, Map<string, EntryKind | undefined>>();

  constructor(base: FileView, changes: Iterable<Change> = []) {
    this.#base = base;
    this.disk = diskOf(base);
    for (const change of changes) this.put(change);
  }

  put(change: Change): void {
    this.#changes.set(change.path, change);
    this.#setEntry(change.path, change.after && 'file');
  }

  get changes(): Change[] {
    return [...this.#changes.values()];
  }

  /** Whether this overlay, or one below it, removes the file. */
  removes(path: string): boolean {
    const change = this.#changes.get(this.realPath(path));
    if (change) return change.before !== undefined && !change.after;
    return this.#base instanceof Overlay && this.#base.removes(path);
  }

  #setEntry(path: string, kind: EntryKind | undefined): void {
    const dir = dirname(path);
    const entries = this.#entries.get(dir) ?? new Map();
    this.#entries.set(dir, entries.set(basename(path), kind));
    if (kind && !this.#base.stat(dir)) this.#setEntry(dir, 'dir');
  }

  // As on the disk's view, these two can be passed around as functions.
  readonly isLink = (path: string): boolean => this.#base.isLink(path);
  readonly realPath = (path: string): string => this.#base.realPath(path);

  stat(path: string): Stat | undefined {
    const real = this.realPath(path);
    const change = this.#changes.get(real);
    if (!change) return this.#base.stat(path) ?? (this.#entries.has(real) ? NEW_DIR : undefined);
    if (!change.after) return undefined;
    const { bytes, mode, mtimeMs = Date.now() } = change.after;
    return { kind: 'file', size: bytes.length, mode, mtimeMs };
  }

  read(path: string): Uint8Array | undefined {
    const change = this.#changes.get(this.realPath(path));
    return change ? change.after?.bytes : this.#base.read(path);
  }

  chunks(path: string, chunkSize: number): Iterable<Uint8Array> {
    const change = this.#changes.get(this.realPath(path));
    if (!change) return this.#base.chunks(path, chunkSize);
    return change.after ? [change.after.bytes] : [];
  }

  list(dir: string) {
    const changed = this.#entries.get(this.realPath(dir));
    const onDisk = this.#base.list(dir);
    if (!changed) return onDisk;
    const added = [...changed].flatMap(([name, kind]) => (kind ? [{ name, kind }] : []));
    return [...onDisk.filter(({ name }) => !changed.has(name)), ...added].sort(byName);
  }
}

/** The files as they were before some changes. */
export const viewBefore = (base: FileView, changes: Change[]): Overlay =>
  new Overlay(
    base,
    changes.map((change) => ({ ...change, after: change.before })),
  );
