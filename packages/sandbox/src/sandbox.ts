import { mkdirSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export class Symlink {
  readonly target: string;
  constructor(target: string) {
    this.target = target;
  }
}

/**
 * Files by path. A path is relative to the repo, unless it starts with `~/` (the home), `$SESSIONS/` (the
 * client's `projects` dir) or `$MEMORY/` (the repo's default memory store). An object is written as JSON.
 */
export type Tree = Record<string, string | Uint8Array | Symlink | object>;

export interface Sandbox {
  /** The temp dir that holds `repo` and `home`. */
  dir: string;
  repo: string;
  home: string;
  /** All the environment that a program needs to stay inside the sandbox. */
  variables: Record<string, string>;
  path(name: string): string;
  write(tree: Tree): void;
}

const EMPTY_GIT_REPO: Tree = {
  '.git/HEAD': 'ref: refs/heads/main\n',
  '.git/objects/info/packs': '',
  '.git/refs/heads/.keep': '',
};

/** The folder in which the client keeps the sessions of a directory with a short path. */
export const sessionsKeyOf = (dir: string): string => dir.replace(/[^A-Za-z0-9]/g, '-');

export function createSandbox(tree: Tree = {}, { repoName = 'repo', git = true } = {}): Sandbox {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'memfleet-')));
  const repo = join(dir, repoName);
  const home = join(dir, 'home');
  const sessions = join(home, '.claude', 'projects');
  const bases = new Map([
    ['~', home],
    ['$SESSIONS', sessions],
    ['$MEMORY', join(sessions, sessionsKeyOf(repo), 'memory')],
  ]);

  const path = (name: string) => {
    const [first = '', ...rest] = name.split('/');
    return join(bases.get(first) ?? join(repo, first), ...rest);
  };
  const write = (files: Tree) => {
    for (const [name, content] of Object.entries(files)) writeEntry(path(name), content);
  };

  mkdirSync(repo, { recursive: true });
  mkdirSync(home);
  write(git ? { ...EMPTY_GIT_REPO, ...tree } : tree);
  return { dir, repo, home, variables: { HOME: home, USERPROFILE: home }, path, write };
}

function writeEntry(path: string, content: Tree[string]): void {
  mkdirSync(dirname(path), { recursive: true });
  if (content instanceof Symlink) symlinkSync(content.target, path);
  else if (typeof content === 'string' || content instanceof Uint8Array) writeFileSync(path, content);
  else writeFileSync(path, `${JSON.stringify(content, null, 2)}\n`);
}
