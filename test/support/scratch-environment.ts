import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';

/** Keeps every test away from the real home, and gathers their temp dirs in one that is removed afterwards. */
export default function setup(): () => Promise<void> {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'mf-')));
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
