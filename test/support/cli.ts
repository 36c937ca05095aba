import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Sandbox } from '@memfleet/sandbox';
import { cleanPath, ROOT } from './programs.ts';
import { type Outcome, type RunOptions, run } from './run.ts';
import { runWarm } from './runners.ts';

export const BIN = join(ROOT, 'dist', 'memfleet.js');

export { type Outcome, type RunOptions, run };

export const variablesOf = (sandbox: Pick<Sandbox, 'variables'>) => ({
  ...sandbox.variables,
  PATH: cleanPath(),
  TMPDIR: tmpdir(),
});

/** Node and some libraries read these once, at the start. */
const READ_AT_START = /^(?:NODE_|LANG|LC_|TZ$|TERM$|CI$)|COLOR/;

/** Runs the bundled command line in a sandbox's repo, with no terminal and a cleared environment. */
export function memfleet(
  sandbox: Sandbox,
  args: string[],
  { cwd = sandbox.repo, variables }: RunOptions = {},
): Promise<Outcome> {
  const options = { cwd, variables: { ...variablesOf(sandbox), ...variables } };
  const isCold =
    process.env.MEMFLEET_TEST_COLD || Object.keys(options.variables).some((name) => READ_AT_START.test(name));
  return isCold ? run(process.execPath, [BIN, ...args], options) : runWarm(BIN, args, options);
}

/** Fails the test, with what the command said, unless it exits 0. */
export async function succeed(...call: Parameters<typeof memfleet>): Promise<string> {
  const { code, stdout, stderr } = await memfleet(...call);
  if (code !== 0) throw new Error(`memfleet ${call[1].join(' ')} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

export async function json(sandbox: Sandbox, args: string[], options?: RunOptions) {
  return JSON.parse((await memfleet(sandbox, [...args, '--format', 'json'], options)).stdout);
}
