// Lint runs on every commit, so this is bundled as one CommonJS file, which Node starts sooner than modules.
// Keep `import()` of our own code out of it: the bundler then wraps each module in a function, which is parsed twice.
import { type LintFlags, lintOne } from './commands/lint-one.ts';
import { LINT } from './lint-command.ts';
import { locateOwn } from './open-fleet.ts';
import { programOf, programOfOne } from './program.ts';
import { runProgram } from './run-program.ts';

const run = (dir: string | undefined, flags: LintFlags) => lintOne(locateOwn(dir), flags);
const COMMAND = { ...LINT, load: async () => ({ run }) };

export const asSubcommand = (args: string[]): Promise<void> => runProgram(programOf([COMMAND]), args);

export const asOwnBin = (args: string[]): Promise<void> => runProgram(programOfOne(COMMAND), args);
