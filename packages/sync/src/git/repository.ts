import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { assertWithin, diskView, sumOf } from '@memfleet/base/files';
import { attempt, makeDir } from '@memfleet/history/plan';
import { Blobs } from './blobs.ts';
import type { HistoryGit, RunOptions } from './run.ts';
import { canTravel, changedNames, EMPTY, type Stores } from './trees.ts';

/** Every store's folder has this file, so that an emptied store can be told from a missing store. */
const MARKER = '.store';
const FILE = /^100(?:644|755) blob (\w+) *(\d*)\t([^/]+)\/(.+)$/s;

interface NewCommit {
  /** The new tree is the first parent's, with `stores` written over it. */
  parents: string[];
  stores: Stores;
  machine: string;
  message: string;
  /** The message alone is worth a commit. */
  mayBeEmpty?: boolean;
  /** The ref that keeps git from pruning the commit. */
  ref: string;
}

/** The private bare repository. Each of its commits has a folder for each store. */
export class Repository {
  readonly dir: string;
  readonly git: HistoryGit;
  readonly blobs: Blobs;
  /** Paths in the commits read so far that sync does not carry, such as links. */
  readonly refused = new Set<string>();
  readonly #stores = new Map<string | undefined, Stores>([[undefined, new Map()]]);

  constructor(dir: string, git: HistoryGit) {
    this.dir = dir;
    this.git = git;
    this.blobs = new Blobs(git);
  }

  /** The caller holds the lock, so any lock of git's own is left from a run that was killed. */
  async open(): Promise<void> {
    const { dir } = this;
    attempt(dir, () => {
      makeDir(dir, 0o700);
      const refs = diskView().stat(join(dir, 'refs'))
        ? readdirSync(join(dir, 'refs'), { recursive: true, encoding: 'utf8' })
        : [];
      for (const name of [...readdirSync(dir), ...refs.map((ref) => join('refs', ref))])
        if (name.endsWith('.lock')) rmSync(join(dir, name));
    });
    if (!diskView().stat(join(dir, 'objects', 'pack')))
      await this.git(['init', '--quiet', '--bare', '--template=']);
  }

  async text(args: string[], options?: RunOptions): Promise<string> {
    return (await this.git(args, options)).toString().trim();
  }

  /** With `isUntrusted`, a store past memfleet's limits is refused before any of it is read. */
  async storesAt(commit: string | undefined, { isUntrusted = false } = {}): Promise<Stores> {
    const known = this.#stores.get(commit);
    if (known) return known;
    const listing = await this.git(['ls-tree', '-r', '-z', ...(isUntrusted ? ['-l'] : []), commit as string]);
    const stores = new Map<string, Map<string, string>>();
    const sizes = new Map<string, number>();
    for (const line of listing.toString().split('\0').filter(Boolean)) {
      const [, id = '', size, key = '', name = ''] = FILE.exec(line) ?? [];
      if (!canTravel(key) || !(name === MARKER || canTravel(name))) {
        this.refused.add(line.slice(line.indexOf('\t') + 1));
        continue;
      }
      const tree = stores.get(key) ?? new Map();
      stores.set(key, name === MARKER ? tree : tree.set(name, id));
      sizes.set(key, (sizes.get(key) ?? 0) + Number(size));
    }
    for (const [key, tree] of isUntrusted ? stores : []) {
      assertWithin('storeFiles', tree.size, `${key} in the remote`);
      assertWithin('storeBytes', sizes.get(key) ?? 0, `${key} in the remote`);
    }
    if (isUntrusted) assertWithin('readBytes', sumOf(sizes.values(), Number), 'the remote');
    this.#stores.set(commit, stores);
    return stores;
  }

  /** Undefined where the two have no history in common. */
  async mergeBase(one: string | undefined, other: string | undefined): Promise<string | undefined> {
    if (!one || !other || one === other) return one && other;
    return (await this.text(['merge-base', one, other], { mayFindNothing: true })) || undefined;
  }

  /** Returns the new commit. If there is one parent and nothing has changed, returns that parent. */
  async commit({
    parents,
    stores,
    machine,
    message,
    ref,
    mayBeEmpty,
  }: NewCommit): Promise<string | undefined> {
    const before = await this.storesAt(parents[0]);
    const data = (bytes: Uint8Array) => [Buffer.from(`data ${bytes.length}\n`), bytes, Buffer.from('\n')];
    const edits = [...stores].flatMap(([key, tree]) => [
      ...(before.has(key) || tree.size === 0
        ? []
        : [Buffer.from(`M 100644 inline ${key}/${MARKER}\ndata 0\n`)]),
      ...changedNames(before.get(key) ?? EMPTY, tree).flatMap((name) => {
        const id = tree.get(name);
        const bytes = this.blobs.bytes(id);
        if (!id) return Buffer.from(`D ${key}/${name}\n`);
        const line = Buffer.from(`M 100644 ${bytes ? 'inline' : id} ${key}/${name}\n`);
        return bytes ? [line, ...data(bytes)] : line;
      }),
    ]);
    if (edits.length === 0 && parents.length < 2 && !mayBeEmpty) return parents[0];

    const author = `${machine.replace(/[<>\p{Cc}]/gu, '') || 'unknown'} <memfleet@localhost> ${Math.floor(Date.now() / 1000)} +0000`;
    const input = Buffer.concat([
      Buffer.from(`reset ${ref}\ncommit ${ref}\nmark :1\ncommitter ${author}\n`),
      ...data(Buffer.from(message)),
      Buffer.from(parents.map((parent, at) => `${at === 0 ? 'from' : 'merge'} ${parent}\n`).join('')),
      ...edits,
      Buffer.from('\nget-mark :1\ndone\n'),
    ]);
    return (await this.git(['fast-import', '--quiet', '--force', '--done'], { input })).toString().trim();
  }

  /** Each version that a file has ever had, as its path and its id with a space between. */
  async versionsEver(commit: string): Promise<Set<string>> {
    const raw = await this.git([
      'log',
      '--raw',
      '-z',
      '-m',
      '--root',
      '--no-abbrev',
      '--no-renames',
      '--format=',
      commit,
    ]);
    return new Set(
      [...raw.toString().matchAll(/ (\w{40}) [AM]\0([^\0]+)/g)].map(([, id, path]) => `${path} ${id}`),
    );
  }
}
