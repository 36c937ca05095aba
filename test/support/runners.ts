import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { Outcome, RunOptions } from './run.ts';

/** A process that has grown large is slow to start git. */
const MOST_RUNS = 200;

const idle: { child: ChildProcess; runs: number }[] = [];

const start = (bin: string) => ({
  child: fork(new URL('./runner.js', import.meta.url), [bin], {
    env: {},
    execArgv: ['--max-semi-space-size=4'],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  }),
  runs: 0,
});

/** Runs a command in a process that has run others. Loading and compiling the bundle is most of a short run's time. */
export async function runWarm(bin: string, args: string[], options: RunOptions): Promise<Outcome> {
  const runner = idle.pop() ?? start(bin);
  const { child } = runner;
  const waiting = new AbortController();
  child.send({ args, ...options });
  const [outcome] = await Promise.race([
    once(child, 'message', waiting),
    once(child, 'exit', waiting).then(([code]) =>
      Promise.reject(new Error(`memfleet ${args.join(' ')} crashed (${code})`)),
    ),
  ]).finally(() => waiting.abort());
  if (++runner.runs < MOST_RUNS) idle.push(runner);
  else child.disconnect();
  return outcome;
}

/** Lets a script end. vitest ends its workers by itself. */
export function stopRunners(): void {
  for (const { child } of idle.splice(0)) child.disconnect();
}
