import { dirname, join } from 'node:path';
import { type FileView, MemfleetError, unique } from '@memfleet/base/files';
import { MANIFEST_NAME, type Manifest, readManifest } from './manifest.ts';

/** What a script can have the code for. */
export const JOBS = ['print', 'core', 'rules', 'allow-read', 'allow-shared'] as const;
export type Job = (typeof JOBS)[number];

export function jobsOf({ groups, readable = [] }: Pick<Manifest, 'groups' | 'readable'>): Job[] {
  const isNeeded: Record<Job, boolean> = {
    print: groups.length > 0,
    core: groups.some(({ core }) => core),
    rules: groups.some(({ subagents }) => subagents),
    'allow-read': readable.length > 0,
    'allow-shared': groups.some(({ store }) => store),
  };
  return JOBS.filter((job) => isNeeded[job]);
}

/**
 * What the manifests below a dir need of the repo's script. It searches the files, since a copy of an agent's directory
 * runs that script too, whether or not it counts as an agent.
 */
export function jobsOfFleetScriptUsers(files: FileView, dir: string, depth = 0): Job[] {
  try {
    const entries = files.list(dir);
    if (depth > 0 && entries.some(({ name }) => name === '.git')) return [];
    const jobs = entries.flatMap(({ name, kind }) => {
      if (kind === 'dir' && name !== '.git' && name !== 'node_modules')
        return jobsOfFleetScriptUsers(files, join(dir, name), depth + 1);
      const isManifest =
        name === MANIFEST_NAME && [dir, dirname(dir)].some((one) => one.endsWith('memfleet'));
      const manifest = isManifest ? readManifest(files, dir) : undefined;
      return manifest?.usesFleetScript ? jobsOf(manifest) : [];
    });
    return unique(jobs);
  } catch (error) {
    if (!(error instanceof MemfleetError)) throw error;
    // A damaged manifest may need anything. A directory that cannot be listed has no agent that could start.
    return files.stat(join(dir, MANIFEST_NAME)) ? [...JOBS] : [];
  }
}
