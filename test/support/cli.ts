import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Sandbox } from '@memfleet/sandbox';
import { cleanPath, ROOT } from './programs.ts';

export const BIN = join(ROOT, 'dist', 'memfleet.js');

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  cwd?: string;
  variables?: Record<string, string | undefined>;
}

export function run(command: string, args: string[], { cwd, variables }: RunOptions = {}): Promise<Outcome> {
  return new Promise((resolve) => {
    const child = execFile(
      command,
      args,
      { cwd, env: variables, maxBuffer: 256 * 1024 * 1024 },
      (_, stdout, stderr) => resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin?.end();
  });
}

export const variablesOf = (sandbox: Pick<Sandbox, 'variables'>) => ({
  ...sandbox.variables,
  PATH: cleanPath(),
  TMPDIR: tmpdir(),
});

/** Runs the bundled command line in a sandbox's repo, with no terminal and a cleared environment. */
export function memfleet(
  sandbox: Sandbox,
  args: string[],
  { cwd = sandbox.repo, variables }: RunOptions = {},
): Promise<Outcome> {
  return run(process.execPath, [BIN, ...args], { cwd, variables: { ...variablesOf(sandbox), ...variables } });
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
