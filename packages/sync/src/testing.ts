import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { environmentOf, loadFleet, storesOf } from '@memfleet/model';
import { createSandbox, type Sandbox, type Tree } from '@memfleet/sandbox';
import type { SyncOptions } from './sync.ts';
import { syncNow } from './until-done.ts';

export const gitIn = ({ variables }: Sandbox, cwd: string, ...args: string[]): string =>
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
    cwd,
    env: { ...variables, PATH: process.env.PATH },
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();

/** The agents `ann` and `bob`, as a split leaves them, beside the root. */
export const SPLIT_PROJECT: Tree = Object.fromEntries(
  ['ann', 'bob'].flatMap((name) => [
    [`agents/${name}/CLAUDE.md`, `You are ${name}.\n`],
    [`agents/${name}/.claude/settings.json`, { autoMemoryDirectory: `~/.claude/memfleet/p/${name}` }],
  ]),
);

/** A project, and an empty bare repository on disk to sync it with. `machine` clones it to a new path and a new home. */
export function syncedProject(tree: Tree = SPLIT_PROJECT, sharedRemote?: string) {
  const origin = createSandbox(
    { 'CLAUDE.md': '# Project\n', '.gitignore': '*.local.json\n', ...tree },
    { git: false },
  );
  const remote = sharedRemote ?? join(origin.dir, 'memories.git');
  const git = (cwd: string, ...args: string[]) => gitIn(origin, cwd, ...args);
  git(origin.repo, 'init');
  git(origin.repo, 'add', '--all');
  git(origin.repo, 'commit', '--message', origin.dir);
  if (!sharedRemote) git(origin.dir, 'init', '--bare', remote);

  function machine(name: string) {
    const sandbox = createSandbox({}, { repoName: `on-${name}`, git: false });
    git(sandbox.dir, 'clone', origin.repo, sandbox.repo);
    sandbox.variables.MEMFLEET_MACHINE = name;
    const environment = {
      ...environmentOf({ ...sandbox.variables, PATH: process.env.PATH }),
      managedDir: sandbox.path('../managed'),
    };
    const fleet = () => loadFleet({ dir: sandbox.repo, environment });
    const dirOf = (store: string) =>
      storesOf(fleet()).find(({ name: own }) => own === (store === 'root' ? `on-${name}` : store))?.dir ?? '';
    return {
      ...sandbox,
      name,
      environment,
      fleet,
      dirOf,
      sync: (options: SyncOptions = { remote }) => syncNow({ root: sandbox.repo, environment }, options),
      /** Writes files of one store, and removes those that are null. */
      save(store: string, files: Record<string, string | null>): void {
        const dir = dirOf(store);
        for (const [file, text] of Object.entries(files))
          if (text === null) rmSync(join(dir, file), { recursive: true });
          else
            sandbox.write({
              [`../${join(dir, file)
                .slice(sandbox.dir.length + 1)
                .replaceAll(sep, '/')}`]: text,
            });
      },
      /** A store's files by name, without memfleet's records. */
      filesOf(store: string): Record<string, string> {
        const dir = dirOf(store);
        const names = existsSync(dir) ? readdirSync(dir, { recursive: true, encoding: 'utf8' }).sort() : [];
        const own = names.filter(
          (file) => !/^\.(?:memfleet|gitignore)/.test(file) && statSync(join(dir, file)).isFile(),
        );
        return Object.fromEntries(
          own.map((file) => [file.replaceAll(sep, '/'), readFileSync(join(dir, file), 'utf8')]),
        );
      },
    };
  }
  return { origin, remote, git, machine };
}

export type Machine = ReturnType<ReturnType<typeof syncedProject>['machine']>;
