import { existsSync, mkdtempSync, readdirSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A test whose program is missing is skipped, except in CI, where that would hide it for good. */
export function findProgram(name: string, dirs = process.env.PATH ?? ''): string | undefined {
  const program = dirs
    .split(delimiter)
    .filter(Boolean)
    .map((dir) => join(dir, name))
    .find(existsSync);
  if (!program && process.env.CI === 'true')
    throw new Error(`The tests need ${name}, and in CI none is skipped. Install it in .ci/programs.sh.`);
  return program;
}

let path: string | undefined;

/** A PATH with only these programs on it, so that no test can come upon the machine's own `claude`. */
export function cleanPath(): string {
  if (path) return path;
  path = mkdtempSync(join(tmpdir(), 'bin-'));
  symlinkSync(process.execPath, join(path, 'node'));
  for (const name of [
    'sh',
    'bash',
    'env',
    'git',
    'cat',
    'dirname',
    'date',
    'sleep',
    'touch',
    'uname',
    'tr',
  ]) {
    const program = findProgram(name);
    if (program) symlinkSync(program, join(path, name));
  }
  return path;
}

/** The executable of a Claude Code that was installed from npm, as seen from `dir`. */
function clientInstalledIn(dir: string): string {
  const manifest = createRequire(join(dir, 'index.js')).resolve('@anthropic-ai/claude-code/package.json');
  const scope = join(manifest, '..', '..');
  const platforms = readdirSync(scope).filter((name) =>
    name.startsWith(`claude-code-${process.platform}-${process.arch}`),
  );
  return join(scope, platforms.sort()[0] ?? '', process.platform === 'win32' ? 'claude.exe' : 'claude');
}

export const CLIENT = clientInstalledIn(process.env.MEMFLEET_TEST_CLIENT_DIR ?? join(ROOT, 'test'));
export const CLIENT_VERSION = process.env.MEMFLEET_TEST_CLIENT_VERSION ?? '2.1.358';
export const MEASURED_OLDER_VERSIONS = ['2.1.119', '2.1.206'];

/** An entry of `mcpServers`. */
export const mcpServer = (mark: string, padding = 0) => ({
  command: 'node',
  args: [join(ROOT, 'test/support/mcp-server.js'), mark, String(padding)],
});
