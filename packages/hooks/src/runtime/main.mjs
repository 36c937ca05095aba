import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pack } from './pack.mjs';

const here = fileURLToPath(new URL('.', import.meta.url));
/** @type {{ launchDir: string, groups: import('./pack.mjs').Group[] }} */
const manifest = JSON.parse(readFileSync(join(here, 'context.json'), 'utf8').replace(/^\uFEFF/, ''));

/** @param {string} path */
function readSource(path) {
  const file = path.startsWith('~/')
    ? join(homedir(), path.slice(2))
    : resolve(here, manifest.launchDir, path);
  try {
    return statSync(file).isFile() ? readFileSync(file, 'utf8') : undefined;
  } catch {
    // A hook that fails delivers nothing at all, so one bad file must not stop the others.
    return undefined;
  }
}

const [groupName, partNumber] = process.argv.slice(2);
const requested = manifest.groups.find(({ name }) => name === groupName);
if (requested) process.stdout.write(pack(requested, readSource).parts[Number(partNumber) - 1] ?? '');
