import { spawnSync } from 'node:child_process';
import { win32 } from 'node:path';
import type { Variables } from '@memfleet/model';

const EXTENSIONS = ['.exe', '.cmd', '.bat'];

/**
 * The file that a command names, which is `claude.cmd` where npm has installed the client. Windows would look in the
 * working directory first, and find a program of the repo's.
 */
export function findOnWindows(
  command: string,
  variables: Variables,
  exists: (path: string) => boolean,
): string | undefined {
  const path = Object.entries(variables).find(([name]) => name.toUpperCase() === 'PATH')?.[1] ?? '';
  const dirs = path
    .split(';')
    .map((dir) => dir.replaceAll('"', ''))
    .filter((dir) => win32.isAbsolute(dir));
  const stems = /[\\/]/.test(command)
    ? [win32.resolve(command)]
    : dirs.map((dir) => win32.join(dir, command));
  // npm puts a shell script with no extension beside the .cmd, and Windows cannot run that.
  const endings = EXTENSIONS.includes(win32.extname(command).toLowerCase()) ? [''] : EXTENSIONS;
  return stems.flatMap((stem) => endings.map((ending) => stem + ending)).find(exists);
}

/** Windows has no process groups, and the client outlives the `cmd.exe` that started it. */
export function killTreeOnWindows(pid: number): void {
  const taskkill = win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
}
