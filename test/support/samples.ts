import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createSandbox, type Sandbox, type Tree } from '@memfleet/sandbox';
import { ROOT } from './programs.ts';

/** Other people's files, which are not part of this repo. Tests that need them are skipped without them. */
export const ARCHIVE = process.env.MEMFLEET_SAMPLES ?? join(ROOT, '..', 'shared', 'samples', 'real.tar.gz');

export const HAS_SAMPLES = existsSync(ARCHIVE);

/** A git repo that holds one sample. Its hooks name scripts that are absent: never start a client in it as it is. */
export function sampleFleet(name: string, extra: Tree = {}): Sandbox {
  const sandbox = createSandbox(extra, { repoName: name });
  const members = execFileSync('tar', ['-tzf', ARCHIVE], { encoding: 'utf8' }).split('\n');
  const prefix = members[0]?.startsWith('./') ? './' : '';
  execFileSync('tar', ['-xzf', ARCHIVE, '--no-same-owner', '-C', sandbox.dir, prefix + name]);
  return sandbox;
}
