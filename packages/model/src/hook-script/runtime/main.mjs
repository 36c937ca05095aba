import { readFileSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/**
 * A manifest, and the way from one of its paths to the file.
 * @typedef {{ groups: import('./pack.mjs').Group[], readable?: string[], locate: (path: string) => string }} Site
 */

/**
 * Does what the command's last two arguments ask for.
 * @param {string} manifestFile
 * @param {Record<string, Function>} jobs
 */
export function runHook(manifestFile, jobs) {
  const manifest = JSON.parse(readFileSync(manifestFile, 'utf8').replace(/^\uFEFF/, ''));
  /** @param {string} path */
  const locate = (path) =>
    path.startsWith('~/')
      ? join(realpathSync.native(homedir()), path.slice(2))
      : resolve(realpathSync.native(dirname(manifestFile)), manifest.launchDir, path);
  const [name = '', part] = process.argv.slice(-2);
  const job = name.startsWith('allow-') ? jobs[name] : jobs.print;
  process.stdout.write(job?.({ ...manifest, locate }, name, Number(part), jobs) ?? '');
}
