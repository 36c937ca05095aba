import { existsSync } from 'node:fs';
import { errorCode, MemfleetError } from '@memfleet/base/files';
import type { Variables } from '@memfleet/model';
import spawn from 'cross-spawn';
import { findOnWindows, killTreeOnWindows } from './windows.ts';

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const MOST_OUTPUT = 4_000;
const CLAUDE_ADVICE = {
  missing: 'Install Claude Code, or give its path with --claude.',
  hangs: 'A slow hook can hold it up. Check that `claude -p` works, or raise --timeout.',
};

export interface ClientStart {
  /** The client's executable. */
  command: string;
  args: string[];
  cwd: string;
  /** Its whole environment. */
  variables: Variables;
  timeoutMs: number;
  /** What to tell the user if it is missing, or hangs. Claude Code's by default. */
  advice?: typeof CLAUDE_ADVICE;
}

export interface RunningClient {
  /** The end of what it printed. Rejects if it cannot start, hangs or is interrupted. */
  exited: Promise<string>;
  /** Gives it no chance to run Stop and SessionEnd hooks. */
  kill(): void;
}

/** The variables that point the client at a recorder and keep it from calling anywhere else. */
export const recorderVariables = (url: string): Record<string, string> => ({
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: 'memfleet-dummy-key',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
});

export function startClient(start: ClientStart): RunningClient {
  const { command, args, cwd, variables, timeoutMs, advice = CLAUDE_ADVICE } = start;
  const cannotStart = (cause: string) =>
    new MemfleetError(`cannot start the client: ${cause}`, {
      code: 'probe-failed',
      file: command,
      nextStep: advice.missing,
    });
  const isWindows = process.platform === 'win32';
  const program = isWindows ? findOnWindows(command, variables, existsSync) : command;
  if (!program) throw cannotStart('no such program');
  const child = spawn(program, args, {
    cwd,
    env: variables,
    // In a process group of its own, so that a wrapper script and what it starts end together.
    detached: !isWindows,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const kill = () => {
    try {
      if (!child.pid) return;
      if (!isWindows) process.kill(-child.pid, 'SIGKILL');
      // Once the client has ended, its pid may belong to another program.
      else if (child.exitCode === null) {
        killTreeOnWindows(child.pid);
        child.kill();
      }
    } catch (error) {
      if (errorCode(error) !== 'ESRCH' && errorCode(error) !== 'EPERM') throw error;
    }
  };

  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text) => {
      output = (output + text).slice(-MOST_OUTPUT);
    });
  }

  let failure: MemfleetError | undefined;
  const giveUp = (cause: string, nextStep?: string) => {
    failure ??= new MemfleetError(cause, { code: 'probe-failed', file: command, nextStep });
    kill();
  };
  const onInterrupt = () => giveUp('interrupted');
  const timer = setTimeout(
    () => giveUp(`the client did not answer within ${timeoutMs / 1000} seconds`, advice.hangs),
    timeoutMs,
  );
  for (const signal of INTERRUPTS) process.on(signal, onInterrupt);

  const exited = new Promise<string>((resolve, reject) => {
    const settle = () => {
      clearTimeout(timer);
      for (const signal of INTERRUPTS) process.off(signal, onInterrupt);
      child.stdout?.destroy();
      child.stderr?.destroy();
      if (failure) reject(failure);
      else resolve(output.trim());
    };
    child.on('error', (error) => {
      failure ??= cannotStart(errorCode(error) === 'ENOENT' ? 'no such program' : error.message);
      kill();
      settle();
    });
    child.on('close', settle);
    // A hook that outlives the client keeps its pipes open, and `close` would never come.
    child.on('exit', () => setTimeout(settle, 200).unref());
  });
  return { exited, kill };
}
