import { errorCode, MemfleetError } from '@memfleet/files';
import { CommanderError } from 'commander';
import { createProgram, type SmallBin } from './program.ts';
import { printAside, printJson } from './terminal/output.ts';
import { canAsk } from './terminal/prompt.ts';
import { red } from './terminal/text.ts';

const COULD_NOT_DO_IT = 2;

/** `only` makes the program one of the small bins, such as `memfleet-lint`. */
export async function main(args: string[], only?: SmallBin): Promise<void> {
  // A reader such as `head` may close the pipe early. That must not stop an apply.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (errorCode(error) !== 'EPIPE') throw error;
    });
  }
  try {
    const program = createProgram(only);
    if (only || args.length > 0)
      await program.parseAsync(only ? args : withDefaultCommand(args), { from: 'user' });
    else if (canAsk()) await program.parseAsync(['migrate'], { from: 'user' });
    else program.outputHelp();
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_DO_IT;
    else fail(error, /(?:^|\0)--format[=\0]json(?:\0|$)/.test(args.join('\0')));
  }
}

/** `memfleet --demo` is `memfleet migrate --demo`. */
function withDefaultCommand(args: string[]): string[] {
  const isOwnFlag = ['-h', '--help', '-V', '--version'].includes(args[0] ?? '');
  return args[0]?.startsWith('-') && !isOwnFlag ? ['migrate', ...args] : args;
}

function fail(error: unknown, asJson: boolean): void {
  const { message, file, line, nextStep } =
    error instanceof MemfleetError
      ? error
      : new MemfleetError(`unexpected error: ${error instanceof Error ? error.message : error}`, {
          nextStep: 'This is a fault in memfleet. Set MEMFLEET_DEBUG=1 to see where it happened.',
        });
  const place = file ? `${file}${line ? `:${line}` : ''}: ` : '';
  const stack = process.env.MEMFLEET_DEBUG && error instanceof Error ? (error.stack ?? '').split('\n') : [];
  printAside([[red('error: '), place, message], ...(nextStep?.split('\n') ?? []), ...stack]);
  if (asJson) printJson({ error: { message, file, line, nextStep } });
  process.exitCode = COULD_NOT_DO_IT;
}
