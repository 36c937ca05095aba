import { resolve } from 'node:path';
import { isInside, unique } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import type { CommonFlags } from './flags.ts';

/** The directories in which to model another client: those of the `--agent` flags, or else the command's directory. */
export function launchDirsOf(fleet: Fleet, dir: string | undefined, { agent }: CommonFlags): string[] {
  if (agent?.length) return unique(fleet.selected.map((one) => one.dir));
  const given = fleet.files.realPath(resolve(dir ?? '.'));
  return [isInside(fleet.root, given) ? given : fleet.root];
}
