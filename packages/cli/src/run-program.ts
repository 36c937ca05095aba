import { errorCode } from '@memfleet/base/files';
import { failureOf, failureView } from '@memfleet/views/failure';
import { type Command, CommanderError } from 'commander';
import { printAside, printJson } from './terminal/output.ts';

export const COULD_NOT_DO_IT = 2;

export async function runProgram(program: Command, args: string[]): Promise<void> {
  // A reader such as `head` may close the pipe early, and a terminal may hang up. That must not stop an apply.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (!['EPIPE', 'EIO'].includes(errorCode(error) ?? '')) throw error;
    });
  }
  await program.parseAsync(args, { from: 'user' }).catch((error) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_DO_IT;
    else fail(error, /(?:^|\0)--format[=\0]json(?:\0|$)/.test(args.join('\0')));
  });
}

export function fail(error: unknown, asJson = false): void {
  const failure = failureOf(error);
  const stack = process.env.MEMFLEET_DEBUG && error instanceof Error ? (error.stack ?? '').split('\n') : [];
  printAside([...failureView(failure), ...stack]);
  if (asJson) printJson({ error: failure });
  process.exitCode = COULD_NOT_DO_IT;
}
