// Installs the pinned release of each client, or of those named, into a directory. They take about 1 GB together.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { OTHER_CLIENTS } from '@memfleet/model/clients';

const [dir, ...names] = process.argv.slice(2);
if (!dir) throw new Error('Name the directory to install into.');

for (const { name, recording } of OTHER_CLIENTS) {
  const spec = `${recording.npm.name}@${recording.npm.version}`;
  const prefix = join(dir, spec);
  // npm writes this file last.
  const isInstalled = existsSync(join(prefix, 'node_modules/.package-lock.json'));
  if (isInstalled || (names.length > 0 && !names.includes(name))) continue;
  execFileSync('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', spec], {
    stdio: 'inherit',
  });
}
