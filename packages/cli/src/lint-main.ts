// Lint runs on every commit, so this is bundled as one CommonJS file, which Node starts sooner than modules.
import { LINT } from './lint-command.ts';
import { programOf, programOfOne } from './program.ts';
import { runProgram } from './run-program.ts';

export const asSubcommand = (args: string[]): Promise<void> => runProgram(programOf([LINT]), args);

export const asOwnBin = (args: string[]): Promise<void> => runProgram(programOfOne(LINT), args);
