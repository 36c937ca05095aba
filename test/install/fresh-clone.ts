import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from '../support/cli.ts';
import { ROOT } from '../support/programs.ts';

export const scratchDir = (): string => mkdtempSync(join(tmpdir(), 'install-'));

/** What a clone of the working tree would have: no dependencies and no build. */
export function freshClone(): string {
  const clone = scratchDir();
  const listed = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  for (const name of listed.split('\0').filter((file) => file && existsSync(join(ROOT, file))))
    cpSync(join(ROOT, name), join(clone, name));
  return clone;
}

/** npm as a user would run it: with their caches, and outside any npm script. */
export async function npm(cwd: string, ...args: string[]): Promise<string> {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(?:npm_(?!config_registry)|pnpm_|PNPM_|INIT_CWD|NODE_PATH)/.test(name),
  );
  const variables = { ...Object.fromEntries(inherited), HOME: process.env.MEMFLEET_TEST_REAL_HOME };
  const { code, stdout, stderr } = await run('npm', args, { cwd, variables });
  if (code !== 0) throw new Error(`npm ${args.join(' ')} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}
