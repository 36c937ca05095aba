import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freshClone, npm, scratchDir } from './fresh-clone.ts';

let tarball: Promise<string> | undefined;

/** What `npm pack` makes in a fresh clone. The tests that one worker runs share it. */
export function packed(): Promise<string> {
  tarball ??= (async () => {
    const clone = freshClone();
    const [{ filename }] = JSON.parse(await npm(clone, 'pack', '--json'));
    return join(clone, filename);
  })();
  return tarball;
}

/** A new project that depends on `spec`. */
export async function projectWith(spec: string): Promise<string> {
  const project = scratchDir();
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  await npm(project, 'install', '--no-audit', '--no-fund', spec);
  return project;
}
