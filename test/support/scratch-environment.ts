import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, statfsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';

/** memfleet and git wait for the disk at each write, which a disk in memory spares. */
const MEMORY_DISK = '/dev/shm';

/** A container's is small, and cannot hold programs. */
function isUsable(disk: string): boolean {
  if (!existsSync(disk) || readFileSync('/proc/mounts', 'utf8').match(`${disk} .*noexec`)) return false;
  const { bavail, bsize } = statfsSync(disk);
  return bavail * bsize > 8 * 2 ** 30;
}

/** Keeps every test away from the real home, and gathers their temp dirs in one that is removed afterwards. */
export default function setup(): () => Promise<void> {
  const dir = realpathSync(mkdtempSync(join(isUsable(MEMORY_DISK) ? MEMORY_DISK : tmpdir(), 'mf-')));
  const home = join(dir, 'home');
  mkdirSync(home);
  for (const name of Object.keys(process.env)) {
    if (/^(?:CLAUDE|ANTHROPIC|XDG_|GIT_)/.test(name)) delete process.env[name];
  }
  // pnpm adds a relative entry, through which a test would run the programs of its own fixture.
  process.env.PATH = process.env.PATH?.split(delimiter)
    .filter((entry) => isAbsolute(entry))
    .join(delimiter);
  // The install tests still need the package managers' own caches and settings.
  process.env.MEMFLEET_TEST_REAL_HOME = process.env.HOME;
  Object.assign(process.env, { HOME: home, USERPROFILE: home, TMPDIR: dir, TEMP: dir, TMP: dir });
  // This takes many seconds. Blocking would keep vitest from hearing its workers stop, and it would warn of them.
  return () => rm(dir, { recursive: true, force: true });
}
