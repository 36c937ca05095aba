import fs from 'node:fs';
import { dirname } from 'node:path';
import { selfAndAncestors } from '@memfleet/base/files';

export interface Ownership {
  uid: number;
  gid: number;
}

/**
 * When memfleet runs as root, who should own a file that it writes: the owner of the file that it replaces, else of the
 * nearest directory. If root owns that directory, it is `user`. Undefined when not run as root.
 */
export function ownershipFor(path: string, user?: Ownership): Ownership | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const nearest = selfAndAncestors(path).find((step) => fs.existsSync(step)) as string;
  const { uid, gid } = fs.statSync(nearest);
  return uid === 0 && nearest !== path ? user : { uid, gid };
}

/** Makes a directory, and any that are missing above it. */
export function makeDir(path: string, mode: number, user?: Ownership): void {
  if (fs.existsSync(path)) return;
  makeDir(dirname(path), mode, user);
  const owner = ownershipFor(path, user);
  fs.mkdirSync(path, { mode, recursive: true });
  if (owner) fs.chownSync(path, owner.uid, owner.gid);
}
