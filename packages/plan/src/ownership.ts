import fs from 'node:fs';
import { dirname } from 'node:path';
import { selfAndAncestors } from '@memfleet/files';

export interface Ownership {
  uid: number;
  gid: number;
}

/**
 * Whom root should give a file that it writes, so that its user can still read it: the owner of what it replaces, else
 * of the directory that it goes into. `user` owns what goes into one of root's. Anyone else keeps what they write.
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
