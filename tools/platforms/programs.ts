import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { findGit } from '@memfleet/base/git';
import { recorderVariables, startClient, startRecorder, type ToolCall } from '@memfleet/report/probe';
import type { Sandbox } from '@memfleet/sandbox';

export const [bin = '', client] = process.argv.slice(2).map((path) => resolve(path));

const dirs = (process.env.PATH ?? '').split(delimiter);
export const git = findGit(dirs);
/** The client runs most hooks in one of these. */
const shells = dirs.filter((dir) => ['sh', 'pwsh.exe'].some((name) => existsSync(join(dir, name))));
export const hasShell = shells.length > 0;

const variablesOf = (sandbox: Sandbox) => ({
  PATH: [dirname(process.execPath), ...(git ? [dirname(git)] : []), ...shells].join(delimiter),
  PATHEXT: process.env.PATHEXT,
  SystemRoot: process.env.SystemRoot,
  TEMP: tmpdir(),
  TMPDIR: tmpdir(),
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  ...sandbox.variables,
});

export function run(
  sandbox: Sandbox,
  [program = '', ...args]: string[],
  { input = '', code = 0 } = {},
): string {
  const options = { cwd: sandbox.repo, env: variablesOf(sandbox), input, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync(program, args, options);
  assert.equal(status, code, `${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

export const memfleet = (sandbox: Sandbox, ...args: string[]): string =>
  run(sandbox, [process.execPath, bin, ...args]);

/** All that the client sends in a session in which the model makes these calls. */
export async function sentFrom(sandbox: Sandbox, dir: string, ...calls: ToolCall[]): Promise<string> {
  const recorder = await startRecorder(({ tools }) => (tools.length > 0 && calls.shift()) || 'text');
  try {
    const said = await startClient({
      command: client as string,
      args: ['-p', 'Go on.'],
      cwd: sandbox.path(dir),
      variables: { ...variablesOf(sandbox), ...recorderVariables(recorder.url) },
      timeoutMs: 120_000,
    }).exited;
    const last = recorder.requests.at(-1);
    assert.ok(last, said);
    return [...last.texts, ...last.toolResults.map(({ text }) => text)].join('\n');
  } finally {
    recorder.close();
  }
}
