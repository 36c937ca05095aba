import { dirname, join, resolve } from 'node:path';
import {
  assertWithin,
  type DirEntry,
  expandHome,
  type FileView,
  groupBy,
  isFile,
  isInside,
  lineAt,
  MemfleetError,
  readText,
  selfAndAncestors,
  unique,
} from '@memfleet/base/files';
import { gitRootOf } from '@memfleet/base/git';
import type { Span } from '@memfleet/base/markdown';
import { type Fleet, readDocument } from '../index.ts';
import type { ClientFacts } from './facts.ts';
import type { ClientView, ImportSite, LoadedFile, Scope, UnfollowedImport } from './view.ts';

/** The depth at which memfleet stops where the client has no limit. */
export const ANY_DEPTH = 12;

/** An `@word` in a file's text. */
export interface Mention extends Span {
  path: string;
}

/** Collects the view of one client, as its descriptor goes through the files. */
export class Walk {
  readonly fleet: Fleet;
  readonly files: FileView;
  readonly home: string;
  readonly launchDir: string;
  readonly gitRoot: string | undefined;
  /** From the git root down to the launch dir. Outside git, only the launch dir. */
  readonly dirs: string[];
  readonly view: Omit<ClientView, 'twice'>;

  constructor(fleet: Fleet, client: ClientFacts, launchDir: string) {
    this.fleet = fleet;
    this.files = fleet.files;
    this.home = fleet.environment.home;
    this.launchDir = launchDir;
    this.gitRoot = gitRootOf(fleet.files, launchDir);
    this.dirs = this.dirsFrom(this.gitRoot ?? launchDir);
    this.view = {
      client,
      launchDir,
      loaded: [],
      cut: [],
      hidden: [],
      unfollowed: [],
      scoped: [],
      skills: [],
      subagents: [],
      problems: [],
      passedOver: [],
      configs: [],
      basis: { settings: [], rootMarkers: [] },
    };
  }

  dirsFrom(top: string): string[] {
    return selfAndAncestors(this.launchDir)
      .filter((dir) => isInside(top, dir))
      .reverse();
  }

  /** The nearest directory, from `start` upwards, that has one of these names in it. */
  rootBy(markers: string[], start = this.launchDir): string | undefined {
    for (const dir of selfAndAncestors(start)) {
      const marker = markers
        .map((name) => join(dir, name))
        .find((path) => this.tryTo(() => this.files.stat(path)));
      if (!marker) continue;
      this.view.basis.rootMarkers.push(marker);
      return dir;
    }
    return undefined;
  }

  variable(name: string): string | undefined {
    return this.fleet.environment.variables[name] || undefined;
  }

  /** The directory that an environment variable names, else the usual one in the home. */
  userDir(variable: string, usual: string): string {
    return resolve(this.variable(variable) ?? join(this.home, usual));
  }

  isFile(path: string): boolean {
    return this.tryTo(() => isFile(this.files, path)) ?? false;
  }

  /** Those of the names that are files in `dir`. */
  filesIn(dir: string, names: string[]): string[] {
    return names.map((name) => join(dir, name)).filter((path) => this.isFile(path));
  }

  list(dir: string): DirEntry[] {
    return this.tryTo(() => this.files.list(dir)) ?? [];
  }

  /** The files below `dir`, at most `depth` folders down. `enters` chooses the folders to enter, linked ones included. */
  filesBelow(
    dir: string,
    depth: number,
    enters: (entry: DirEntry) => boolean = () => true,
    above: string[] = [],
  ): string[] {
    const entries = this.list(dir);
    const real = entries.length > 0 ? this.files.realPath(dir) : dir;
    if (above.includes(real)) return [];
    return entries.flatMap((entry) => {
      const path = join(dir, entry.name);
      const kind = entry.kind === 'link' ? this.tryTo(() => this.files.stat(path))?.kind : entry.kind;
      if (kind === 'file') return path;
      return depth > 0 && enters(entry) ? this.filesBelow(path, depth - 1, enters, [...above, real]) : [];
    });
  }

  read(path: string): string | undefined {
    return this.tryTo(() => readText(this.files, path));
  }

  /** One file that cannot be read must not stop the rest. */
  tryTo<Result>(read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof MemfleetError)) throw error;
      const { file = this.launchDir, line, message: cause } = error;
      if (!this.view.problems.some((known) => known.file === file))
        this.view.problems.push({ file, line, cause });
      return undefined;
    }
  }

  load(path: string, scope: Scope, from?: { file: LoadedFile; at: Span }): LoadedFile {
    // Imports that fan out can make millions of arrivals from a few files.
    assertWithin('instructions', this.view.loaded.length, path);
    const text = this.read(path) ?? '';
    const file: LoadedFile = {
      path,
      realPath: this.files.realPath(path),
      scope,
      text,
      arrives: text,
      importedBy: from && siteOf(from.file, from.at),
      depth: from ? from.file.depth + 1 : 0,
    };
    this.view.loaded.push(file);
    return file;
  }

  /** Records that `by` loads instead of these paths. A path with the same text as `by` counts as a copy. */
  hide(paths: string[], by: string): void {
    for (const path of paths) {
      const isCopy = this.read(path)?.trim() === this.read(by)?.trim();
      this.view.hidden.push({ path, by, reason: isCopy ? 'copy' : 'replaced' });
    }
  }

  /** Keeps the first path to each real file, and records the other paths as hidden. */
  withoutLinks(paths: string[]): string[] {
    return [...groupBy(unique(paths), this.files.realPath).values()].map(([first = '', ...links]) => {
      this.hide(links, first);
      return first;
    });
  }

  targetOf(file: LoadedFile, { path }: Mention): string {
    return resolve(dirname(file.path), expandHome(path, this.home));
  }

  skipImport(file: LoadedFile, at: Mention, reason: UnfollowedImport['reason'], mangledTo?: string): void {
    const target = this.targetOf(file, at);
    this.view.unfollowed.push({ ...siteOf(file, at), written: at.path, target, reason, mangledTo });
  }

  /** Records what Claude Code would import from this file, apart from the mentions that this client has seen. */
  skipOtherImports(file: LoadedFile, reason: 'plain-text' | 'form', seen: Span[] = []): void {
    const imports = file.text.includes('@') && this.tryTo(() => readDocument(this.fleet, file.path)?.imports);
    for (const at of imports || []) {
      const isSeen = seen.some(({ start }) => start === at.start);
      if (!isSeen && this.isFile(this.targetOf(file, at))) this.skipImport(file, at, reason);
    }
  }
}

const siteOf = ({ path, text }: LoadedFile, { start, end }: Span): ImportSite => ({
  path,
  start,
  end,
  line: lineAt(text, start),
});
