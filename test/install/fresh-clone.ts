import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { git } from '../conformance/case.ts';
import { run } from '../support/cli.ts';
import { ROOT } from '../support/programs.ts';

export const scratchDir = (): string => mkdtempSync(join(tmpdir(), 'install-'));

/** What a clone of the working tree would have: no dependencies and no build. */
export function freshClone(): string {
  const clone = scratchDir();
  const listed = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  for (const name of listed.split('\0').filter((file) => file && existsSync(join(ROOT, file))))
    cpSync(join(ROOT, name), join(clone, name));
  return clone;
}

/** A fresh clone with one commit, for installs from git. */
export function freshRepo(): string {
  const repo = freshClone();
  for (const args of ['init', 'add .', 'commit -m release'])
    git({ repo, variables: { HOME: repo } }, ...args.split(' '));
  return repo;
}

/** The environment of a user's shell, outside any npm script. The home is a scratch one, with the real package caches. */
function installVariables(): Record<string, string | undefined> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(?:npm_(?!config_registry)|pnpm_|PNPM_|INIT_CWD|NODE_PATH|VITEST)/.test(name),
  );
  const real = (...names: string[]) => join(process.env.MEMFLEET_TEST_REAL_HOME ?? '', ...names);
  return {
    ...Object.fromEntries(inherited),
    npm_config_userconfig: real('.npmrc'),
    npm_config_prefer_offline: 'true',
    npm_config_cache: real('.npm'),
    XDG_CACHE_HOME: real('.cache'),
    XDG_DATA_HOME: real('.local', 'share'),
  };
}

/** Runs a program that installs packages, and fails the test unless it exits 0. */
export async function install(cwd: string, program: string, args: string[], extra = {}): Promise<string> {
  const { code, stdout, stderr } = await run(program, args, {
    cwd,
    variables: { ...installVariables(), ...extra },
  });
  if (code !== 0) throw new Error(`${program} ${args.join(' ')} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

export const npm = (cwd: string, ...args: string[]): Promise<string> => install(cwd, 'npm', args);
