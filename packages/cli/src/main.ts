import { errorCode } from '@memfleet/files';
import { failureOf, failureView } from '@memfleet/views/failure';
import { CommanderError } from 'commander';
import { createProgram, type SmallBin } from './program.ts';
import { printAside, printJson } from './terminal/output.ts';
import { canAsk } from './terminal/prompt.ts';

const COULD_NOT_DO_IT = 2;

/** `only` makes the program one of the small bins, such as `memfleet-lint`. */
export async function main(args: string[], only?: SmallBin): Promise<void> {
  // A reader such as `head` may close the pipe early, and a terminal may hang up. That must not stop an apply.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (!['EPIPE', 'EIO'].includes(errorCode(error) ?? '')) throw error;
    });
  }
  try {
    const program = createProgram(only, args[0]);
    if (only || args.length > 0)
      await program.parseAsync(only ? args : withDefaultCommand(args), { from: 'user' });
    else if (canAsk() || (await isInFleet())) await program.parseAsync(['migrate'], { from: 'user' });
    else program.outputHelp();
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_DO_IT;
    else fail(error, /(?:^|\0)--format[=\0]json(?:\0|$)/.test(args.join('\0')));
  }
}

async function isInFleet(): Promise<boolean> {
  const { hasFleet, loadFleet } = await import('@memfleet/model');
  return hasFleet(loadFleet({ dir: '.' }));
}

/** `memfleet --demo` is `memfleet migrate --demo`. */
function withDefaultCommand(args: string[]): string[] {
  const isOwnFlag = ['-h', '--help', '-V', '--version'].includes(args[0] ?? '');
  return args[0]?.startsWith('-') && !isOwnFlag ? ['migrate', ...args] : args;
}

function fail(error: unknown, asJson: boolean): void {
  const failure = failureOf(error);
  const stack = process.env.MEMFLEET_DEBUG && error instanceof Error ? (error.stack ?? '').split('\n') : [];
  printAside([...failureView(failure), ...stack]);
  if (asJson) printJson({ error: failure });
  process.exitCode = COULD_NOT_DO_IT;
}
