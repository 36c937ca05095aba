import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { Sandbox } from '@memfleet/sandbox';
import { DIST } from '../bundle/paths.ts';

export interface Run {
  seconds: number;
  stdout: string;
  stderr: string;
}

/** Output goes to a pipe: grep stops at its first match if it sees that nobody is reading. */
export function timed(command: string, args: string[], env: NodeJS.ProcessEnv): Run {
  const start = performance.now();
  const { stdout, stderr, error } = spawnSync(command, args, { env, encoding: 'utf8', maxBuffer: 1024 ** 3 });
  if (error) throw error;
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

const PRINT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

export function timedMemfleet(sandbox: Sandbox, args: string[]): Run & { peakMegabytes: number } {
  const run = timed(
    process.execPath,
    ['--import', PRINT_PEAK, join(DIST, 'memfleet.js'), ...args, sandbox.repo],
    sandbox.variables,
  );
  return { ...run, peakMegabytes: (Number(run.stderr.trim().split('\n').at(-1)) * 1024) / 1e6 };
}

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] as number;
