import { COMMANDS } from './command-list.ts';
import { type CommandSpec, programOf, programOfOne } from './program.ts';
import { fail, runProgram } from './run-program.ts';

/** With `only`, the program is one of the small bins, such as `memfleet-split`. */
export async function main(
  args: string[],
  only?: 'lint' | 'slim' | 'split' | 'pointers' | 'distill',
): Promise<void> {
  if (only) return runProgram(programOfOne(COMMANDS.find(({ name }) => name === only) as CommandSpec), args);
  if (args.length > 0) return runProgram(programOf(COMMANDS), withDefaultCommand(args));
  try {
    const command = await (await import('./next-step.ts')).leadToNextStep();
    if (command) await runProgram(programOf(COMMANDS), command);
  } catch (error) {
    fail(error);
  }
}

/** `memfleet --demo` is `memfleet migrate --demo`. */
function withDefaultCommand(args: string[]): string[] {
  const isOwnFlag = ['-h', '--help', '-V', '--version'].includes(args[0] ?? '');
  return args[0]?.startsWith('-') && !isOwnFlag ? ['migrate', ...args] : args;
}
