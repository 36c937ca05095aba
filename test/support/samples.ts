import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { memoize, unique } from '@memfleet/base/files';
import { createSandbox, type Sandbox, type Tree } from '@memfleet/sandbox';
import { ROOT } from './programs.ts';

/** Other people's files, which are not part of this repo. Tests that need them are skipped without them. */
export const ARCHIVE = process.env.MEMFLEET_SAMPLES ?? join(ROOT, '..', 'shared', 'samples', 'real.tar.gz');
const ARCHIVES = [ARCHIVE, ...['projects', 'teams'].map((name) => join(dirname(ARCHIVE), `${name}.tar.gz`))];

export const HAS_SAMPLES = ARCHIVES.every(existsSync);

const foldersIn = memoize((archive: string) =>
  unique(execFileSync('tar', ['-tzf', archive], { encoding: 'utf8' }).match(/^[^/\n]+(?=\/)/gm) ?? []),
);

const archiveOf = (name: string) => ARCHIVES.find((one) => foldersIn(one).includes(name)) ?? ARCHIVE;

export const sampleNames = (): string[] =>
  HAS_SAMPLES ? ARCHIVES.flatMap((archive) => foldersIn(archive)) : [];

/** A git repo that holds one sample. Its hooks name scripts that are absent: never start a client in it as it is. */
export function sampleFleet(name: string, extra: Tree = {}): Sandbox {
  const sandbox = createSandbox(extra, { repoName: name });
  execFileSync('tar', ['-xzf', archiveOf(name), '--no-same-owner', '-C', sandbox.dir, name]);
  return sandbox;
}

/** Adds an empty file for each one of the sample's repository that the archive only lists. */
export function withWholeTree(sandbox: Sandbox, name: string): Sandbox {
  const { stdout } = spawnSync('tar', ['-xzOf', archiveOf(name), `${name}.paths`], {
    encoding: 'utf8',
    maxBuffer: 64 * 1024 * 1024,
  });
  // A listed path may be a link to a directory that the archive holds.
  for (const path of stdout.split('\n').filter(Boolean).reverse())
    if (!existsSync(sandbox.path(path))) sandbox.write({ [path]: '' });
  return sandbox;
}
