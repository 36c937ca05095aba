import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { oncePerRun } from '../support/once.ts';
import { freshClone, npm, scratchDir } from './fresh-clone.ts';

/** What `npm pack` makes in a fresh clone. */
export const packed = (): Promise<string> =>
  oncePerRun('tarball', async () => {
    const clone = freshClone();
    const [{ filename }] = JSON.parse(await npm(clone, 'pack', '--json'));
    return join(clone, filename);
  });

/** A project that has installed that tarball. */
export const packedProject = (): Promise<string> =>
  oncePerRun('project', async () => {
    const project = scratchDir();
    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    await npm(project, 'install', '--no-audit', '--no-fund', await packed());
    return project;
  });

export const packedBin = async (name = 'memfleet'): Promise<string> =>
  join(await packedProject(), 'node_modules', '.bin', name);
