import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { join } from 'node:path';
import type { Sandbox } from '@memfleet/sandbox';
import { DIST } from '../bundle/paths.ts';

export interface Run {
  seconds: number;
  stdout: string;
  stderr: string;
}

/** Output goes to a pipe: grep stops at its first match if it sees that nobody is reading. */
export function timed(command: string, args: string[], env: NodeJS.ProcessEnv, cwd?: string): Run {
  const start = performance.now();
  const { stdout, stderr, error } = spawnSync(command, args, {
    env,
    cwd,
    encoding: 'utf8',
    maxBuffer: 1024 ** 3,
  });
  if (error) throw error;
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

const PRINT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

export const MEMFLEET = join(DIST, 'memfleet.js');

export interface NodeRun extends Run {
  peakMegabytes: number;
}

/** Runs a script in a sandbox's repo. The PATH has git, which lint asks for the status. */
export function timedNode(sandbox: Sandbox, script: string, args: string[]): NodeRun {
  const run = timed(
    process.execPath,
    ['--import', PRINT_PEAK, script, ...args],
    { ...sandbox.variables, PATH: '/usr/bin:/bin' },
    sandbox.repo,
  );
  return { ...run, peakMegabytes: (Number(run.stderr.trim().split('\n').at(-1)) * 1024) / 1e6 };
}

export interface Summary {
  seconds: number;
  text: string;
}

/** The median time and the highest peak. */
export function summaryOf(runs: NodeRun[]): Summary {
  const seconds = median(runs.map((run) => run.seconds));
  return {
    seconds,
    text: `${seconds.toFixed(2)} s, ${Math.max(...runs.map((run) => run.peakMegabytes)).toFixed(0)} MB`,
  };
}

export const machine = (): string => `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`;

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] as number;

/** `--quick` only shows that a benchmark still runs. Its figures mean nothing. */
export const unlessQuick = <Value>(full: Value, quick: Value): Value =>
  process.argv.includes('--quick') ? quick : full;
