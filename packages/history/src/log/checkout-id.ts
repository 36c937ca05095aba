import { basename, join } from 'node:path';
import { type FileView, foldName, readText, selfAndAncestors } from '@memfleet/base/files';
import { gitDirOf, idIn, projectDirOf } from '@memfleet/base/git';

/** The file in a history's directory that says which checkout the history belongs to. */
export const CLAIM_NAME = 'checkout.json';

/** A fast check for the guard, which has no time to load a hash function or a schema. It errs towards true. */
export function mayBeHistoryOf(files: FileView, historyDir: string, dir: string): boolean {
  const claim = readText(files, join(historyDir, CLAIM_NAME));
  if (claim) {
    const id = /"id": "(.*)"/.exec(claim)?.[1];
    return !id || id === idIn(files, gitDirOf(files, dir));
  }
  const name = foldName(basename(historyDir).replace(/-\w+$/, ''));
  return selfAndAncestors(projectDirOf(files, dir)).some((root) => foldName(basename(root)) === name);
}
