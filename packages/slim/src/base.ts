import { dirname, sep } from 'node:path';
import type { Fleet } from '@memfleet/model';

/** The directory that an instruction file or definition applies to: the parent of its `.claude`, or else its folder. */
export function baseOf({ root }: Fleet, path: string): string {
  const at = path.indexOf(`${sep}.claude${sep}`, root.length);
  return at === -1 ? dirname(path) : path.slice(0, at);
}
